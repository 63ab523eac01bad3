import { useNavigate } from "react-router";
import { isGone } from "../api/client";
import { useCreateProblem, useProblem } from "../api/problems";
import { ReplyLost } from "../api/turns";
import type { Problem } from "../api/types";
import { moveDraft } from "../ui/composer/draft";
import { Failure } from "../ui/Failure";

type Props = { problem: Problem; error: Error; onRetry: () => void; onMended: () => void };

/** Why a turn failed, with the way on that suits the cause. */
export function TurnFailure({ problem, error, onRetry, onMended }: Props) {
  const { refetch } = useProblem(problem.id);
  const fetchReply = async () => {
    if ((await refetch()).isSuccess) onMended();
  };

  if (isGone(error)) return <Gone problem={problem} />;
  return (
    <Failure
      className="mb-2"
      message={error.message}
      onRetry={error instanceof ReplyLost ? fetchReply : onRetry}
    />
  );
}

/** Starts the same problem afresh, as a new guest if need be, and takes the draft along. */
function Gone({ problem }: { problem: Problem }) {
  const create = useCreateProblem();
  const navigate = useNavigate();

  const restart = () => {
    if (create.isPending) return;
    create.mutate(problem.text, {
      onSuccess: ({ id }) => {
        moveDraft(problem.id, id);
        navigate(`/problems/${id}`, { replace: true });
      },
    });
  };

  return (
    <Failure
      className="mb-2"
      message={create.error?.message ?? "This problem was deleted, or your guest visit has run out."}
    >
      <button type="button" className="button" aria-disabled={create.isPending} onClick={restart}>
        Start it again
      </button>
    </Failure>
  );
}
