import { Link } from "react-router";
import { useOwnClass } from "../api/session";
import type { Problem } from "../api/types";
import { Panel } from "./Panel";

/** Notes for a problem that is resting but can be carried on. */
export function Pause({ problem }: { problem: Problem }) {
  const adult = { school: "teacher", home: "parent", none: "" }[useOwnClass()?.kind ?? "none"];
  // The link to an easier problem is the way on, and nothing should compete with it.
  if (problem.messages.at(-1)?.easier_id) return null;
  if (problem.status === "set_aside") {
    return (
      <Panel icon="bookmark" title="Set aside for now" text="You will find it under Past problems.">
        <Link to="/solve" className="button">
          Try another problem
        </Link>
      </Panel>
    );
  }
  if (problem.help_requested) {
    return (
      <Panel
        icon="flag"
        title={`One to ask your ${adult || "teacher"}`}
        text={
          adult
            ? "It shows on their screen in Meno. If they are not looking, tell them too."
            : "Meno sends nothing to them, so show them this page."
        }
      />
    );
  }
  return null;
}
