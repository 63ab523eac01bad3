import { useMutation } from "@tanstack/react-query";
import { api } from "../api/client";
import { byId } from "../api/queries";
import { Failure } from "../ui/Failure";
import { type Session, show } from "./api";
import { Fold } from "./Statement";
import { Words } from "./Words";

/** Choose-the-reason, for when Pip did not follow. If Pip cannot tell which belief is meant, that is chosen first. */
export function Reasons({ session, onAnswered }: { session: Session; onAnswered: () => void }) {
  const { id, offer, may_point, beliefs } = session;
  const choosing = useMutation({
    gcTime: 0,
    mutationFn: (body: { belief: number; reason?: number }) =>
      show(session, api.POST("/api/v1/peer-sessions/{id}/reasons", { ...byId(id), body })),
    onSuccess: onAnswered,
  });
  const option = (text: string, body: { belief: number; reason?: number }) => (
    <button
      key={text}
      type="button"
      className="button wrap-anywhere block text-left font-normal text-ink"
      aria-disabled={choosing.isPending}
      onClick={() => choosing.isPending || choosing.mutate(body)}
    >
      <Words text={text} />
    </button>
  );

  return (
    <>
      {offer && (
        <fieldset className="grid min-w-0 grid-cols-1 gap-1.5">
          <legend className="mb-1.5 font-semibold">Explain it another way, or choose the reason:</legend>
          {offer.reasons.map((text, index) => option(text, { belief: offer.belief, reason: index + 1 }))}
        </fieldset>
      )}
      {may_point && (
        <Fold
          key={session.messages.length}
          name={offer ? "I meant another belief" : "Pip didn’t follow? Pick the belief that you mean"}
        >
          <div className="grid grid-cols-1 gap-1.5">
            {beliefs.beliefs
              .filter(({ id, taught }) => !taught && id !== offer?.belief)
              .map(({ id, text }) => option(text, { belief: id }))}
          </div>
        </Fold>
      )}
      {choosing.isError && <Failure message={choosing.error.message} />}
    </>
  );
}
