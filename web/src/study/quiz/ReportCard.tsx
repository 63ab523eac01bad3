import { type ReactNode, useEffect, useRef } from "react";
import { Link } from "react-router";
import { api } from "../../api/client";
import { byId, change } from "../../api/queries";
import type { Schemas } from "../../api/types";
import type { Asked } from "../../quiz/types";
import { nameOf } from "../../ui/difficulty";
import { Action } from "../../ui/form/Action";
import { Icon, type IconName } from "../../ui/Icon";
import { Item, List } from "../../ui/Loaded";
import { Parts } from "../../ui/Parts";
import { Print } from "../../ui/Print";
import { counted } from "../../ui/plural";
import { Scroller } from "../../ui/Scroller";
import { Badge, Buttons } from "../../ui/Sheet";
import { day } from "../../ui/time";
import { bookAt, pageAt } from "../api";
import { Prose } from "../Prose";

type Quiz = Schemas["Quiz"];

const commenters = { model: "An AI model’s comment", assistant: "Your assistant’s comment" };

export function ReportCard({ quiz, focus }: { quiz: Quiz; focus: boolean }) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (focus) heading.current?.focus();
  }, [focus]);
  const { report, questions, comment } = quiz;
  if (!report) return null;
  const mistakes = questions.filter(({ id }) => report.mistakes.includes(id));
  const unmarked = questions.filter(({ feedback }) => feedback?.judge === "nobody");
  const upheld = questions.filter(({ feedback }) => feedback?.judge === "teacher" && feedback.correct);
  const reviews = (asked: Asked[]) => (
    <List>
      {asked.map((question) => (
        <Review key={question.id} quiz={quiz} question={question} />
      ))}
    </List>
  );

  return (
    <>
      <article className="grid grid-cols-1 gap-6 rounded-2xl border-4 border-gold border-double bg-card p-4 shadow-card max-sm:-ml-margin sm:p-8 print:m-0 print:block print:space-y-4 print:shadow-none print:[zoom:0.8]">
        <header className="grid justify-items-center gap-2 text-center">
          <Icon name="star" className="size-10 fill-gold text-gold-ink" />
          <h2 ref={heading} tabIndex={-1} className="font-medium font-serif text-3xl">
            Report card
          </h2>
          <p className="wrap-anywhere text-pencil">
            {[quiz.name, quiz.title, day(quiz.created_at)].filter(Boolean).join(" · ")}
          </p>
          {report.marked > 0 && (
            <p className="font-serif text-5xl text-accent">
              {report.right} <span className="text-2xl">out of</span> {report.marked}{" "}
              <span className="text-pencil text-xl">({report.percent}%)</span>
            </p>
          )}
          <p className="wrap-anywhere font-serif text-xl">{report.headline}</p>
          <p className="flex flex-wrap justify-center gap-1.5">
            {report.levels.map(({ difficulty, right, marked }) => (
              <Badge key={difficulty} tone={right === marked ? "right" : "plain"}>
                {nameOf(difficulty)}: {right} of {marked}
              </Badge>
            ))}
          </p>
        </header>
        <div aria-live="polite" className="empty:hidden">
          {comment && (
            <Part icon="bookmark" title={commenters[comment.source]}>
              <Prose blocks={comment.blocks} />
            </Part>
          )}
        </div>
        <Part icon="tick" title="Strengths">
          <Bullets lines={report.strengths} />
        </Part>
        {upheld.length > 0 && (
          <Part icon="tick" title="Your teacher marked these right">
            {reviews(upheld)}
          </Part>
        )}
        {mistakes.length > 0 && (
          <Part icon="pencil" title="Mistakes to learn from">
            {reviews(mistakes)}
          </Part>
        )}
        {unmarked.length > 0 && (
          <Part icon="query" title="Not marked, and not counted">
            {reviews(unmarked)}
          </Part>
        )}
        <Part icon="bulb" title="Study tips">
          <Bullets lines={report.tips} />
        </Part>
        <p className="text-pencil text-xs">
          Meno counted this score and wrote this card by itself{comment && ", apart from the comment"}.
          {report.by_model > 0 && ` An AI model marked ${counted(report.by_model, "written answer")}.`}
          {questions.every(({ source }) => source === "assistant") &&
            " Your assistant wrote the questions and their keys."}
          {report.by_assistant > 0 &&
            ` Your assistant marked ${counted(report.by_assistant, "written answer")}.`}
          {report.self_reported > 0 &&
            " What it set or marked counts as self-reported, and earns no mastery."}
        </p>
      </article>
      <Buttons>
        <Print primary />
        {(quiz.lesson || quiz.document) && (
          <Link
            to={quiz.lesson ? `/study/lessons/${quiz.lesson}` : `${bookAt(quiz.document ?? "")}/cards`}
            className="button"
          >
            Back to the {quiz.lesson ? "lesson" : "cards"}
          </Link>
        )}
      </Buttons>
    </>
  );
}

function Part({ icon, title, children }: { icon: IconName; title: string; children: ReactNode }) {
  return (
    <section>
      <h3 className="mb-2 flex break-after-avoid items-center gap-2 font-medium font-serif text-xl">
        <Icon name={icon} className="size-6 text-gold-ink" /> {title}
      </h3>
      {children}
    </section>
  );
}

function Bullets({ lines }: { lines: string[] }) {
  return (
    <ul className="wrap-anywhere list-disc space-y-1 pl-6 font-serif marker:text-pencil">
      {lines.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}

function Review({ quiz, question: { id, prompt, feedback, options } }: { quiz: Quiz; question: Asked }) {
  if (!feedback) return null;
  const given = options.find((option) => option.id === feedback.chosen_id)?.parts ?? [
    { kind: "text", text: feedback.given },
  ];
  const appeal = () =>
    change(api.POST("/api/v1/quizzes/{id}/appeals", { ...byId(quiz.id), body: { question_id: id } }));
  return (
    <Item>
      <Scroller className="break-inside-avoid font-serif">
        <Parts parts={prompt.parts} />
        <span className="text-pencil">
          <Parts parts={[{ kind: "text", text: "You said: " }, ...given]} />
        </span>
        <span className="font-semibold">
          <Parts parts={[{ kind: "text", text: "The answer: " }, ...feedback.key.parts]} />
        </span>
        {feedback.why.text && <Parts parts={feedback.why.parts} />}
        {feedback.judge === "teacher" && !feedback.correct && (
          <p className="text-pencil">Your teacher looked at this, and it is not right.</p>
        )}
        {feedback.judge === "assistant" && (
          <span className="text-pencil">
            <Parts
              parts={[
                { kind: "text", text: "Marked by your assistant. " },
                ...(feedback.remark?.parts ?? []),
              ]}
            />
          </span>
        )}
      </Scroller>
      <Buttons>
        {quiz.document && feedback.page && (
          <Link to={pageAt(quiz.document, feedback.page)} className="link">
            Read it again
          </Link>
        )}
        {feedback.appealed && <p className="text-pencil">Sent to your teacher.</p>}
        {quiz.has_teacher && feedback.may_appeal && !feedback.appealed && (
          <Action run={appeal}>Ask my teacher to mark it</Action>
        )}
      </Buttons>
    </Item>
  );
}
