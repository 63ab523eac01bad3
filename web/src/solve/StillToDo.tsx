import { useNavigate } from "react-router";
import { useCreateProblem } from "../api/problems";
import type { Problem } from "../api/types";
import { Failure } from "../ui/Failure";
import { Row } from "../ui/Row";
import { ProblemList } from "./ProblemList";

/** The other problems that were sent with this one. */
export function StillToDo({ problem }: { problem: Problem }) {
  const create = useCreateProblem();
  const navigate = useNavigate();
  if (problem.choices.length === 0) return null;
  return (
    <Row className="pb-8">
      <h2 className="caption mb-2 text-pencil">Also on your list</h2>
      <ProblemList
        label="Also on your list"
        choices={problem.choices}
        busy={create.isPending}
        onPick={({ text }) => create.mutate(text, { onSuccess: ({ id }) => navigate(`/problems/${id}`) })}
      />
      {create.isError && <Failure className="mt-3" message={create.error.message} />}
    </Row>
  );
}
