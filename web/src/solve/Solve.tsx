import { Link, useParams } from "react-router";
import { isGone } from "../api/client";
import { useProblem } from "../api/problems";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { Waiting } from "../ui/Waiting";
import { Lesson } from "./Lesson";

/** Fetches the problem in the address. */
export function Solve() {
  const { id = "" } = useParams();
  const { data: problem, error, refetch } = useProblem(id);

  if (problem) {
    return (
      <Page title={shorten(problem.text)} footer={false}>
        <Lesson problem={problem} />
      </Page>
    );
  }
  if (isGone(error)) {
    return (
      <Notice
        icon="query"
        title="That problem is not here"
        text="It may have been deleted, or started in another browser."
      >
        <Link to="/solve" className="button button-primary">
          Solve a problem
        </Link>
        <Link to="/problems" className="button">
          See past problems
        </Link>
      </Notice>
    );
  }
  if (error) {
    return (
      <Notice icon="alert" title="The problem could not be opened" text={error.message}>
        <button type="button" className="button button-primary" onClick={() => refetch()}>
          Try again
        </button>
      </Notice>
    );
  }
  return <Waiting>Finding your problem…</Waiting>;
}

function shorten(text: string): string {
  const characters = Array.from(text);
  return characters.length > 50 ? `${characters.slice(0, 49).join("")}…` : text;
}
