import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";
import { answer, api } from "../../api/client";
import { conceptAt, usePractise } from "../../api/memory";
import { byId } from "../../api/queries";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { Buttons } from "../../ui/Sheet";
import { StateBadge } from "../../ui/State";

const feelings = { got_it: "Got it", confused: "Still confused" } as const;
type Feeling = keyof typeof feelings;

/** The learner's own word on a lesson, and what follows from it. */
export function Feelings({ lesson }: { lesson: string }) {
  const practise = usePractise();
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: (feeling: Feeling) =>
      answer(api.POST("/api/v1/lessons/{id}/feelings", { ...byId(lesson), body: { feeling } })),
  });
  const foundation = data?.foundation;
  return (
    <div className="grid grid-cols-1 gap-3 print:hidden">
      <Buttons>
        {(Object.keys(feelings) as Feeling[]).map((feeling) => (
          <button
            key={feeling}
            type="button"
            aria-disabled={isPending}
            className="button"
            onClick={() => isPending || mutate(feeling)}
          >
            {feelings[feeling]}
          </button>
        ))}
      </Buttons>
      {error && <Failure message={error.message} />}
      <div role="status" className="flex flex-wrap items-center gap-3 empty:hidden">
        {data && (
          <p className="wrap-anywhere min-w-0 font-serif">
            <Link to={conceptAt(data.id)} className="link">
              {data.name}
            </Link>{" "}
            <StateBadge state={data.state} selfReported={data.self_reported} />{" "}
            {!data.self_reported &&
              (foundation
                ? `It builds on ${foundation.name}, so try that first.`
                : "Noted. Read it once more, slowly, or ask about it in a chat.")}
          </p>
        )}
        {data?.self_reported && <Action run={() => practise(data, 1)}>Check me with one question</Action>}
        {foundation && <Action run={() => practise(foundation)}>Practise {foundation.name}</Action>}
      </div>
    </div>
  );
}
