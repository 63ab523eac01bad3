import { Link } from "react-router";
import type { Problem } from "../api/types";
import { Panel } from "./Panel";

/** Notes for a problem that is resting but can be carried on. */
export function Pause({ problem }: { problem: Problem }) {
  // The link to an easier problem is the way on, and nothing should compete with it.
  if (problem.messages.at(-1)?.easier_id) return null;
  if (problem.status === "set_aside") {
    return (
      <Panel icon="bookmark" title="Set aside for now" text="You will find it under Past problems.">
        <Link to="/" className="button">
          Try another problem
        </Link>
      </Panel>
    );
  }
  if (problem.help_requested) {
    return (
      <Panel
        icon="flag"
        title="One to ask your teacher"
        text="Meno sends nothing to them, so show them this page."
      />
    );
  }
  return null;
}
