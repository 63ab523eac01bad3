import { useCallback, useEffect, useRef, useState } from "react";
import { useStatus } from "../api/session";
import { speak } from "./speak";

let current: AbortController | undefined;

export const hush = () => current?.abort();

/** One voice for the whole page: starting it stops any other, and so does leaving. */
export function useSpeaker() {
  const byModel = useStatus()?.speaks ?? false;
  const own = useRef<AbortController>(undefined);
  const [speaking, setSpeaking] = useState(false);
  const [trouble, setTrouble] = useState<string>();
  useEffect(() => () => own.current?.abort(), []);

  /** `personal` comes first, and is said only by this device's own voice. */
  const say = useCallback(
    (text: string, personal = "") => {
      hush();
      const reading = new AbortController();
      [current, own.current] = [reading, reading];
      setSpeaking(true);
      setTrouble(undefined);
      speak(byModel ? text : `${personal}\n\n${text}`, byModel, reading.signal)
        .catch((error: Error) => setTrouble(error.message))
        .finally(() => own.current === reading && setSpeaking(false));
    },
    [byModel],
  );
  return { say, speaking, trouble };
}
