import type { ReactNode } from "react";
import { api } from "../api/client";
import { byId, change, useRead } from "../api/queries";
import type { Schemas } from "../api/types";
import { Opener } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { Loaded } from "../ui/Loaded";
import { Buttons, Sheet } from "../ui/Sheet";

type Study = Schemas["ResearchInvitation"];

const useStudies = () => useRead(["studies"], () => api.GET("/api/v1/me/studies"));

/** Asks first about any study that the learner has yet to answer. */
export function AfterConsent({ children }: { children: ReactNode }) {
  const query = useStudies();
  const waiting = query.data?.studies.find(({ answer }) => answer === "unanswered");
  if (query.data && !waiting) return children;
  return (
    <Sheet title={waiting ? `${waiting.class_name} is part of a research study` : "Teach"}>
      <Loaded query={query}>{() => waiting && <Question study={waiting} />}</Loaded>
    </Sheet>
  );
}

function Question({ study, onAnswer }: { study: Study; onAnswer?: () => void }) {
  const say = (agree: boolean) => () =>
    change(
      api.PUT("/api/v1/me/studies/{id}", {
        ...byId(study.class_id),
        body: { agree, consent_text: study.consent_text },
      }),
    ).then(onAnswer);
  return (
    <div className="grid grid-cols-1 gap-4">
      <p className="card wrap-anywhere whitespace-pre-line font-serif text-lg">{study.consent_text}</p>
      <p className="text-pencil">
        You can use Teach whichever you choose, and you can change your mind later. If you are not sure, ask a
        grown-up.
      </p>
      <Buttons>
        <Action run={say(true)}>I agree to take part</Action>
        <Action run={say(false)}>I don’t want to take part</Action>
      </Buttons>
    </div>
  );
}

/** Says which studies the learner has answered, with a way to change their mind. */
export function Answers() {
  return useStudies().data?.studies.map((study) => (
    <div key={study.class_id} className="flex flex-wrap items-center gap-x-4 gap-y-2">
      <p className="wrap-anywhere grow basis-48 text-pencil">
        You are {study.answer === "agreed" ? "" : "not "}taking part in {study.class_name}’s research study.
      </p>
      <Opener name="Change my answer" title="The research study" wide>
        {(close) => <Question study={study} onAnswer={close} />}
      </Opener>
    </div>
  ));
}
