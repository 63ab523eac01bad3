import { useState } from "react";
import { answer, api } from "../api/client";
import { byId } from "../api/queries";
import { keep, recall } from "../api/tabStore";
import { Failure } from "../ui/Failure";
import { Action } from "../ui/form/Action";
import { Buttons } from "../ui/Sheet";
import { type Session, startAgain } from "./api";
import { Diff } from "./Diff";
import { type Saver, type Saving, saver } from "./saver";

const stashOf = (session: string) => `unsaved code.${session}`;

/** Starts the exercise again. What could not be saved, as when the log is full, goes along unsaved. */
export async function startAgainWith(exercise: string, saver: Saver) {
  await saver.flush().catch((error) => saver.get().theirs && Promise.reject(error));
  const { code, scratch, status } = saver.get();
  await startAgain(exercise, ({ id, revision }) => {
    if (status !== "saved") keep(stashOf(id), JSON.stringify({ code, scratch, revision }));
  });
}

export function useSaver({ id, code, scratch, revision }: Session): Saver {
  return useState(() => {
    const name = stashOf(id);
    return saver({ code, scratch, revision }, JSON.parse(recall(name) || "null") ?? undefined, {
      put: (body) => answer(api.PUT("/api/v1/peer-sessions/{id}/code", { ...byId(id), body })),
      get: () => answer(api.GET("/api/v1/peer-sessions/{id}", byId(id))),
      stash: (copy) => keep(name, copy ? JSON.stringify(copy) : ""),
    });
  })[0];
}

/** Why the code is not saved, and what can be done about it. */
export function Unsaved({ saving, saver }: { saving: Saving; saver: Saver }) {
  const { theirs, failure } = saving;
  if (!theirs) {
    return (
      failure && <Failure message={`Not saved. ${failure}`} onRetry={() => saver.flush().catch(() => {})} />
    );
  }
  return (
    <div className="card grid grid-cols-1 gap-3 border-wrong">
      <p role="alert">
        Your code was changed in another tab, or on another device. Taking that copy would make these changes
        here:
      </p>
      <Diff before={`${saving.code}\n${saving.scratch}`} after={`${theirs.code}\n${theirs.scratch}`} />
      <Buttons>
        <Action run={() => saver.settle("mine")}>Keep this copy</Action>
        <Action run={() => saver.settle("theirs")}>Take the other copy</Action>
      </Buttons>
    </div>
  );
}
