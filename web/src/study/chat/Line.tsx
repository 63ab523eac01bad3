import { useState } from "react";
import { useNavigate } from "react-router";
import { usePractise } from "../../api/memory";
import { useCreateProblem } from "../../api/problems";
import type { Schemas } from "../../api/types";
import { Options } from "../../quiz/Options";
import { Reason } from "../../quiz/Reason";
import type { Asked } from "../../quiz/types";
import { Care } from "../../ui/Care";
import { Action } from "../../ui/form/Action";
import { Item, List } from "../../ui/Loaded";
import { Parts } from "../../ui/Parts";
import { Scroller } from "../../ui/Scroller";
import { Buttons } from "../../ui/Sheet";
import { Listen } from "../../voice/Listen";
import { sources } from "../api";
import { citation, Prose } from "../Prose";
import { aloud } from "../quiz/aloud";

type Props = {
  message: Schemas["ChatMessage"];
  latest: boolean;
  open: (page: number) => void;
  pick: (option: string) => void;
  /** Says how the explanation went, if this is the one that is waiting to hear. */
  tell?: (text: string) => void;
};

export function Line({ message, latest, open, pick, tell }: Props) {
  const { role, text, blocks, citations, exercises, checkpoint, source, note } = message;
  if (role === "learner") {
    return (
      <div className="border-feint border-b text-accent italic">
        <span className="sr-only">You wrote: </span>
        <Prose blocks={blocks} />
      </div>
    );
  }
  const cite = (page: number) => {
    const label = citations.find((each) => each.page === page)?.label || page;
    return (
      <button
        type="button"
        aria-label={`Open p. ${label}`}
        className={`cursor-pointer ${citation}`}
        onClick={() => open(page)}
      >
        p. {label}
      </button>
    );
  };
  return (
    <div className="grid grid-cols-1 gap-2">
      <span className="sr-only">Meno says: </span>
      {message.care ? <Care text={text} /> : <Prose blocks={blocks} cite={cite} level={2} />}
      {source && (citations.length > 0 || note) && (
        <div className="-mt-2 flex flex-wrap items-center justify-between">
          <p className="text-pencil text-xs">
            {sources[source]}. {note}
          </p>
          {latest && (
            <Listen quiet text={`${text}\n\n${message.open && checkpoint ? aloud(checkpoint) : ""}`} />
          )}
        </div>
      )}
      {tell && (
        <Buttons>
          {["Got it", "Still confused"].map((text) => (
            <button key={text} type="button" className="button" onClick={() => tell(text)}>
              {text}
            </button>
          ))}
          {message.practise && <Practise {...message.practise} />}
        </Buttons>
      )}
      <List>
        {exercises.map((exercise) => (
          <Exercise key={exercise.text} {...exercise} />
        ))}
      </List>
      {checkpoint && <Checkpoint question={checkpoint} pick={message.open ? pick : undefined} />}
    </div>
  );
}

function Practise({ id, name }: Schemas["Topic"]) {
  const practise = usePractise();
  return <Action run={() => practise({ id })}>Practise {name}</Action>;
}

function Exercise({ text, parts }: Schemas["Wording"]) {
  const create = useCreateProblem();
  const navigate = useNavigate();
  const solve = async () => navigate(`/problems/${(await create.mutateAsync(text)).id}`);
  return (
    <Item buttons={<Action run={solve}>Work it in Solve</Action>}>
      <Scroller className="font-serif text-lg">
        <Parts parts={parts} />
      </Scroller>
    </Item>
  );
}

function Checkpoint({ question, pick }: { question: Asked; pick?: (option: string) => void }) {
  const [picked, setPicked] = useState<string>();
  const offers = question.options.length > 0 && (pick || question.feedback);
  return (
    <div className="rounded-2xl border border-rule bg-card p-4 shadow-card">
      <p className="caption text-pencil">
        Checkpoint{question.source === "model" && " · by an AI model"}
        {!pick && !question.feedback && " · skipped"}
      </p>
      {offers ? (
        <Options question={question} picked={picked} onPick={setPicked} />
      ) : (
        <Scroller className="font-serif text-lg">
          <Parts parts={question.prompt.parts} />
        </Scroller>
      )}
      {pick && offers && (
        <button
          type="button"
          aria-disabled={!picked}
          className="button button-primary mt-3"
          onClick={() => picked && pick(picked)}
        >
          Check my answer
        </button>
      )}
      {pick && !offers && <p className="text-pencil text-sm">Write your answer below.</p>}
      {question.feedback && <Reason feedback={question.feedback} />}
    </div>
  );
}
