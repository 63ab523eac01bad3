import { useAnotherLikeThis } from "../api/practice";
import type { Problem } from "../api/types";
import { Failure } from "../ui/Failure";

/** Starts a problem of the same skill and difficulty. A word problem has no skill to draw from. */
export function Another({ problem, className }: { problem: Problem; className: string }) {
  const another = useAnotherLikeThis();
  if (!problem.tags?.skill) return null;
  return (
    <>
      <button
        type="button"
        aria-disabled={another.isPending}
        className={className}
        onClick={() => another.isPending || another.mutate(problem.id)}
      >
        Another like this
      </button>
      {another.isError && <Failure className="order-last w-full" message={another.error.message} />}
    </>
  );
}
