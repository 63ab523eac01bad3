import { Link, useNavigate, useParams } from "react-router";
import { answer, api } from "../../api/client";
import { byId, change } from "../../api/queries";
import { useStatus } from "../../api/session";
import { useClass } from "../../class/context";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { Loaded } from "../../ui/Loaded";
import { counted } from "../../ui/plural";
import { Buttons, Section, Tabs } from "../../ui/Sheet";
import { type ClassSet, useClassSet } from "../api";
import { Progress } from "../Troubles";
import { Review } from "./Review";
import { Scripts } from "./Scripts";

export function SetScreen() {
  const { set: id = "", tab } = useParams();
  const { base } = useClass();
  const at = `${base}/marking/${id}`;
  return (
    <Loaded query={useClassSet(id)}>
      {(set) => (
        <>
          <Section
            title={set.title}
            note={`${counted(set.questions.length, "question")} · ${counted(set.papers, "paper")}, ${set.released} released`}
          >
            {[...new Set([...(set.error ? [set.error] : []), ...set.faults])].map((fault) => (
              <Failure key={fault} message={fault} />
            ))}
            {set.status === "processing" ? <Progress of={set} /> : <Start set={set} />}
            <Finish set={set} review={tab ? undefined : `${at}/review`} />
          </Section>
          <Tabs label={set.title} to={{ [at]: "Papers", [`${at}/review`]: "By question" }} />
          {tab ? <Review set={set} /> : <Scripts set={set} />}
          {!tab && <Delete id={id} />}
        </>
      )}
    </Loaded>
  );
}

function Start({ set: { id, cost, status } }: { set: ClassSet }) {
  const model = useStatus()?.model;
  if (cost.calls + cost.scripts === 0) return null;
  const name = cost.only_read
    ? "Read the question paper"
    : status === "waiting"
      ? `Mark ${counted(cost.scripts, "paper")}`
      : "Try the failed parts again";
  return (
    <div className="card grid grid-cols-1 gap-3">
      <p>
        {cost.calls === 0
          ? model
            ? "This needs no AI model, so it costs nothing."
            : "No AI model is connected, so it costs nothing. Meno marks typed maths, and leaves handwriting and answers in words to you."
          : `This takes about ${counted(cost.calls, "model call")}: ${cost.pages} to read pages and ${cost.answers} to score answers. Pages that are not typed go to the AI model as they are, with any name on them.`}
        {cost.only_read && " You will see the cost of the answers after that."}
      </p>
      <Buttons>
        <Action
          className="button-primary"
          run={() => change(api.POST("/api/v1/papers/{id}/marking", byId(id)))}
        >
          {name}
        </Action>
      </Buttons>
    </div>
  );
}

function Delete({ id }: { id: string }) {
  const { base } = useClass();
  const navigate = useNavigate();
  const remove = async () => {
    await answer(api.DELETE("/api/v1/papers/{id}", byId(id)));
    navigate(`${base}/marking`);
  };
  return (
    <Buttons>
      {" "}
      <Action
        className="text-wrong"
        run={remove}
        ask={{
          title: "Delete this set?",
          text: "Every paper and mark in it goes for good, released or not.",
          action: "Delete",
        }}
      >
        Delete the set
      </Action>
    </Buttons>
  );
}

function Finish({ set: { id, scripts }, review }: { set: ClassSet; review?: string }) {
  const { words } = useClass();
  const done = scripts.filter(({ status }) => status === "done");
  const ready = done.filter((script) => script.learner_id && !script.released).length;
  const unmatched = done.filter((script) => !script.learner_id).length;
  const doubtful = done.reduce((sum, script) => sum + script.needs_review, 0);
  const text = [
    `Each ${words.learner} will see their own marks and feedback, and these will count on their map.`,
    doubtful > 0 &&
      `${counted(doubtful, "answer still needs", "answers still need")} review, and will be shown so.`,
    unmatched > 0 &&
      `${counted(unmatched, "paper has", "papers have")} no ${words.learner} yet, and will wait.`,
  ];
  if (done.length === 0) return null;
  return (
    <Buttons>
      {doubtful > 0 && review && (
        <Link to={review} className="button button-primary">
          Review {counted(doubtful, "doubtful answer")}
        </Link>
      )}
      {ready > 0 && (
        <Action
          className={doubtful > 0 ? "" : "button-primary"}
          run={() => change(api.POST("/api/v1/papers/{id}/release", byId(id)))}
          ask={{
            title: `Release ${counted(ready, "paper")}?`,
            text: text.filter(Boolean).join(" "),
            action: "Release",
            harmless: true,
          }}
        >
          Release the marks
        </Action>
      )}
      <a href={`/api/v1/papers/${id}/marks.csv`} download className="button">
        Marks (CSV)
      </a>
    </Buttons>
  );
}
