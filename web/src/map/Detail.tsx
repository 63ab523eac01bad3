// biome-ignore-all lint/suspicious/noArrayIndexKey: a piece of evidence has no identity but its place
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Schemas } from "../api/types";
import { pageAt } from "../study/api";
import { Runs } from "../study/Prose";
import { counted } from "../ui/plural";
import { percent, StateBadge, states } from "../ui/State";
import { day, moment } from "../ui/time";

type Shown = Schemas["MemoryDetail"];

const activities = {
  step: "A step in Solve",
  quiz: "A quiz question",
  transfer: "A problem tried alone",
  paper: "A marked question",
  card: "A flashcard",
  talk: "In Study",
  teach: "In Teach",
  assistant: "With your assistant",
};
const outcomes = {
  right: "right",
  hard: "right, with effort",
  wrong: "wrong",
  stuck: "stuck",
  asked: "asked about it",
  returned: "asked again",
  confused: "still confused",
  got_it: "said “Got it”",
  shown: "shown its meaning",
  reported_right: "right, self-reported",
  reported_wrong: "wrong, self-reported",
};
const relations = {
  prerequisite: ["Leads to", "Builds on"],
  part_of: ["Part of", "Its parts"],
  example_of: ["An example of", "Examples"],
  related: ["Related", "Related"],
};

type Props = { concept: Shown; open: (id: string) => void; children?: ReactNode };

/** One concept: how it stands, why, and where it comes from. */
export function Detail({ concept, open, children }: Props) {
  const { name, state, probability, answers, due_on: due, sources, neighbours, evidence } = concept;
  const headingOf = ({ kind, inward }: Shown["neighbours"][number]) =>
    relations[kind][Number(inward)] as string;
  return (
    <div className="wrap-anywhere grid grid-cols-1 justify-items-start gap-3">
      <h2 className="font-medium font-serif text-2xl">{name}</h2>
      <StateBadge state={state} selfReported={concept.self_reported} />
      <p className="text-pencil">
        {answers === 0
          ? "No answer has been marked yet."
          : `About a ${percent(probability)} chance of a right answer today, from ${counted(answers, "answer")}.`}{" "}
        {due && `${state === "due" ? "Its review was due" : "Its next review is"} on ${day(`${due}T12:00`)}.`}
      </p>
      {children}
      {sources.length > 0 && (
        <Part title="Sources">
          {sources.map((source) => (
            <li key={`${source.document} ${source.page}`}>
              <p className="font-serif">
                <Runs runs={source.sentence} />
              </p>
              <Link to={pageAt(source.document, source.page)} className="link text-sm">
                {source.title}, p. {source.label || source.page}
              </Link>
              {source.by_model && <span className="text-pencil text-sm"> · found by an AI model</span>}
            </li>
          ))}
        </Part>
      )}
      {[...new Set(neighbours.map(headingOf))].map((title) => (
        <Part key={title} title={title}>
          {neighbours
            .filter((each) => headingOf(each) === title)
            .map((each) => (
              <li key={each.id}>
                <button
                  type="button"
                  className="link min-h-6 cursor-pointer text-left"
                  onClick={() => open(each.id)}
                >
                  {each.name}
                </button>
                <span className="text-pencil text-sm">
                  {each.state !== "new" && ` · ${states[each.state].name.toLowerCase()}`}
                  {each.by_model && " · says an AI model"}
                </span>
              </li>
            ))}
        </Part>
      ))}
      {evidence.length > 0 && (
        <Part title="Evidence">
          {evidence.map(({ kind, outcome, hint_level: hint, at }, index) => (
            <li key={index} className="text-sm">
              {activities[kind]}: <b>{outcomes[outcome]}</b>
              {hint && outcome === "right" ? ` after hint ${hint}` : ""}{" "}
              <span className="whitespace-nowrap text-pencil">{moment(at)}</span>
            </li>
          ))}
        </Part>
      )}
    </div>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div>
      <h3 className="caption text-pencil">{title}</h3>
      <ul className="mt-1 space-y-1">{children}</ul>
    </div>
  );
}
