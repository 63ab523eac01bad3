import { useState } from "react";
import { keep, recall } from "../../api/tabStore";

/** Whether the maths keyboard is open. The choice follows the learner from screen to screen. */
export function useKeypadOpen() {
  const [open, setOpen] = useState(() => recall("keypad") === "open");
  const choose = (next: boolean) => {
    keep("keypad", next ? "open" : "");
    setOpen(next);
  };
  return [open, choose] as const;
}
