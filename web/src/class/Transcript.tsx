import { Link, useNavigate, useParams } from "react-router";
import { answer, api } from "../api/client";
import { useRead } from "../api/queries";
import type { Schemas } from "../api/types";
import { markFor } from "../solve/marks";
import { describeTags } from "../ui/difficulty";
import { Action } from "../ui/form/Action";
import { Loaded } from "../ui/Loaded";
import { Parts } from "../ui/Parts";
import { Scroller } from "../ui/Scroller";
import { Badge, Buttons, Section, type Tone } from "../ui/Sheet";
import { moment } from "../ui/time";
import { CorrectKey, CorrectTags } from "./Corrections";
import { ofRecord, useClass } from "./context";
import { Help } from "./Help";
import { MoreAbout } from "./MoreAbout";
import { outline } from "./RecordLine";

type Whole = Schemas["Transcript"];

const bases = {
  proved: "Worked out by Meno",
  arithmetic_checked: "From an AI model, arithmetic checked",
  model: "From an AI model, unchecked",
  teacher: "Supplied with the problem",
};
/** Why a model's reply was kept back, where the server's word for it would tell a teacher nothing. */
const objections: Record<string, string> = {
  answer: "gives the answer",
  calculation: "gives the answer as a calculation",
  substitution: "puts the answer into the problem",
  range: "narrows down the answer",
  pieces: "gives the answer in pieces",
  offset: "says how far off they are",
  ruling: "says whether a guess is right",
  "handed-over": "hands over an answer",
  unproved: "gives a number too early",
  unreadable: "could not be checked",
};
const pens: Record<string, Tone> = { right: "right", wrong: "wrong", pencil: "plain" };

export function Transcript() {
  const { id, base, archived } = useClass();
  const request = ofRecord(id, useParams().problem ?? "");
  const query = useRead(["transcript", request], () =>
    api.GET("/api/v1/classes/{id}/records/{problem}", request),
  );
  const navigate = useNavigate();
  const remove = () =>
    answer(api.DELETE("/api/v1/classes/{id}/records/{problem}", request)).then(() =>
      navigate(`${base}/records`, { replace: true }),
    );

  return (
    <Loaded query={query}>
      {(t) => (
        <>
          <Section title={t.learner} note={outline(t)}>
            <Summary t={t} />
            {!archived && (
              <Buttons>
                <Help record={t} />
                <CorrectTags record={t} />
                <CorrectKey record={t} />
                <Action
                  className="text-wrong"
                  ask={{
                    title: "Delete this record?",
                    text: `${t.learner} loses it too, and it cannot be brought back.`,
                    action: "Delete",
                  }}
                  run={remove}
                >
                  Delete
                </Action>
              </Buttons>
            )}
            <MoreAbout learner={t.learner_id} />
          </Section>
          <Section title="Conversation">
            <ol className="grid grid-cols-1 gap-3">
              {t.lines.map((line) => (
                <Line key={line.seq} line={line} t={t} />
              ))}
            </ol>
          </Section>
          {t.check.quiz && <Check check={t.check} />}
          {t.rooms.length > 0 && (
            <Section title="Live rooms">
              {t.rooms.map((room) => (
                <Link key={room.id} to={`/rooms/${room.id}`} className="link">
                  The whiteboard from {moment(room.created_at)}
                </Link>
              ))}
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

function Photo({ t, id }: { t: Whole; id?: string }) {
  const address = `/api/v1/classes/${useClass().id}/records/${t.id}/photos/${id}`;
  return (
    id && (
      <a href={address} className="mt-1 block w-fit">
        <img
          src={address}
          alt={`What ${t.learner} photographed`}
          className="h-32 max-w-full rounded-xl border border-rule object-contain"
        />
      </a>
    )
  );
}

function Summary({ t }: { t: Whole }) {
  return (
    <div className="card grid grid-cols-1 gap-1">
      <Scroller className="font-serif text-xl">
        <Parts parts={t.problem.parts} />
      </Scroller>
      <Photo t={t} id={t.photo_id} />
      {t.tags && <p className="text-pencil text-sm">{describeTags(t.tags)}</p>}
      {t.answer && (
        <div className="relative flex flex-wrap items-center gap-x-2">
          <b>Answer:</b> <Parts parts={t.answer.parts} /> {t.key_basis && <Badge>{bases[t.key_basis]}</Badge>}
        </div>
      )}
      {[
        ...t.notes,
        ...t.overrides.map(
          ({ field, was, value }) =>
            `The ${field} was corrected from “${was || "none"}” to “${value || "none"}”.`,
        ),
      ].map((note) => (
        <p key={note} className="wrap-anywhere text-gold-ink text-sm">
          {note}
        </p>
      ))}
    </div>
  );
}

function Line({ line, t }: { line: Schemas["TranscriptLine"]; t: Whole }) {
  const mark = markFor(line);
  const byLearner = line.role === "learner";
  return (
    <li className={`border-l-4 pl-3 ${byLearner ? "border-accent" : "border-rule"}`}>
      <p className="wrap-anywhere flex flex-wrap items-center gap-2 text-pencil text-sm">
        {byLearner ? t.learner : `Meno${line.source === "model" ? ", worded by an AI model" : ""}`}
        {mark && <Badge tone={pens[mark.pen]}>{mark.words}</Badge>}
        {line.mistake && <Badge tone="gold">{line.mistake}</Badge>}
        {line.hint_level && <Badge tone="gold">Hint {line.hint_level}</Badge>}
      </p>
      <Scroller className={`font-serif ${byLearner ? "text-accent text-lg" : ""}`}>
        <Parts parts={line.parts} />
      </Scroller>
      <Photo t={t} id={line.photo_id} />
      {line.held_reason && (
        <p className="wrap-anywhere mt-1 whitespace-pre-line rounded-lg bg-shade p-2 text-sm">
          <b>
            The AI model’s reply, which {t.learner} did not see (
            {objections[line.held_reason] ?? line.held_reason}):
          </b>{" "}
          {line.held}
        </p>
      )}
    </li>
  );
}

function Check({ check: { quiz, transfer } }: { check: Whole["check"] }) {
  const asked = (quiz?.questions ?? []).map(({ id, prompt, options, feedback }) => ({
    id,
    prompt,
    given: options.find((option) => option.id === feedback?.chosen_id),
    right: feedback?.correct,
  }));
  if (transfer?.problem)
    asked.push({
      id: "transfer",
      prompt: transfer.problem,
      given: transfer.given && { id: "", ...transfer.given },
      right: transfer.status === "right",
    });
  return (
    <Section title="Check on learning">
      <ol className="grid grid-cols-1 gap-3">
        {asked.map(({ id, prompt, given, right }) => (
          <li key={id} className="border-rule border-l-4 pl-3">
            <Scroller className="font-serif">
              {id === "transfer" && <b>On their own:</b>}
              <Parts parts={prompt.parts} />
            </Scroller>
            <div className="relative flex flex-wrap items-center gap-x-2 font-serif text-accent">
              {given && <Parts parts={given.parts} />}
              {given ? (
                <Badge tone={right ? "right" : "wrong"}>{right ? "Right" : "Wrong"}</Badge>
              ) : (
                <Badge>Not answered</Badge>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}
