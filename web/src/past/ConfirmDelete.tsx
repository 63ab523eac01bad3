import { useDeleteProblem } from "../api/problems";
import type { ProblemSummary } from "../api/types";
import { Confirm } from "../ui/Confirm";
import { Parts } from "../ui/Parts";

type Props = { problem: ProblemSummary; onDeleted: () => void; onClose: () => void };

export function ConfirmDelete({ problem, onDeleted, onClose }: Props) {
  const deletion = useDeleteProblem(problem.id);
  return (
    <Confirm
      title="Delete this problem?"
      action="Delete"
      decline="Keep it"
      run={() => deletion.mutateAsync()}
      onDone={onDeleted}
      onClose={onClose}
    >
      <p className="relative line-clamp-3 font-serif text-accent text-lg">
        <Parts parts={problem.parts} />
      </p>
      <p className="mt-3 text-pencil">Your working goes with it, and cannot be brought back.</p>
    </Confirm>
  );
}
