import { useOwnClass } from "../api/session";
import type { Problem } from "../api/types";
import { keepFocus } from "../ui/composer/Keypad";
import { Icon } from "../ui/Icon";
import { Row } from "../ui/Row";
import { ProblemList } from "./ProblemList";

type Props = { problem: Problem; busy: boolean; onChoose: (text: string) => void };

/** Things to say with one tap: what the tutor offers, and the ways to ask for help. */
export function Choices({ problem, busy, onChoose }: Props) {
  const atHome = useOwnClass()?.kind === "home";
  const offers = problem.offers.map(({ id, label }) => ({
    id,
    label: id === "ask_teacher" && atHome ? "Ask my parent" : label,
  }));
  // The ways out are offered when the hints have run out.
  const hintsLeft = problem.status === "open" && !problem.offers.some(({ id }) => id === "set_aside");
  const choice = (text: string, className: string) => ({
    "aria-disabled": busy,
    className: `button scroll-my-44 ${className}`,
    onMouseDown: keepFocus,
    onClick: () => onChoose(text),
  });
  const small = "bg-transparent px-3 font-medium text-[0.9375rem]";

  if (problem.status === "choosing") {
    return (
      <Row className="pt-2">
        <ProblemList
          label="Your problems"
          choices={problem.choices}
          busy={busy}
          onPick={({ number }) => onChoose(`Problem ${number}`)}
        />
      </Row>
    );
  }
  return (
    <Row className="pt-2">
      <div className="flex flex-wrap gap-2">
        {offers.map(({ id, label }) => (
          <button key={id} type="button" {...choice(label, "border-accent")}>
            {label}
          </button>
        ))}
        {hintsLeft && (
          <>
            <button type="button" {...choice("I don't know", small)}>
              I don’t know
            </button>
            <button type="button" {...choice("Give me a hint", small)}>
              <Icon name="bulb" className="size-4.5" /> Give me a hint
            </button>
          </>
        )}
      </div>
    </Row>
  );
}
