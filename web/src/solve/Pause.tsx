import { Link } from "react-router";
import type { Problem } from "../api/types";
import { Panel } from "./Panel";

/** Notes for a problem that is resting but can be carried on. */
export function Pause({ problem }: { problem: Problem }) {
  if (problem.status === "set_aside") {
    return (
      <Panel
        icon="bookmark"
        title="Set aside for now"
        text="Your working is kept. Write a line below whenever you want to carry on."
      >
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
        text="Show them this page: it has all your working. You can keep trying meanwhile."
      />
    );
  }
  return null;
}
