import { useState } from "react";
import { keepOnDevice, onDevice } from "../api/deviceStore";
import { Check } from "../ui/form/Field";

/** Whether others use this device. It remembers, and until it is told it takes `usually`. */
export function useShared(usually: boolean) {
  const [shared, setShared] = useState({ yes: true, no: false }[onDevice("shared")] ?? usually);
  const box = (
    <Check
      label="Other people use this device"
      help="Meno signs you out after 15 quiet minutes."
      checked={shared}
      onChange={({ target }) => {
        setShared(target.checked);
        keepOnDevice("shared", target.checked ? "yes" : "no");
      }}
    />
  );
  return { shared, box };
}
