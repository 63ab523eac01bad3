import type { Problem } from "../api/types";
import { Parts } from "../ui/Parts";

type Choice = Problem["choices"][number];
type Props = { label: string; choices: Choice[]; busy: boolean; onPick: (choice: Choice) => void };

/** Problems that came together, each as a button. */
export function ProblemList({ label, choices, busy, onPick }: Props) {
  return (
    <ul aria-label={label} className="grid gap-2">
      {choices.map((choice) => (
        <li key={choice.number} className="min-w-0">
          <button
            type="button"
            aria-disabled={busy}
            className="button w-full scroll-my-44 justify-start gap-4 overflow-hidden text-left"
            onClick={() => busy || onPick(choice)}
          >
            <span>{choice.number}</span>
            <span className="min-w-0 font-normal font-serif text-ink text-lg">
              <Parts parts={choice.parts} />
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}
