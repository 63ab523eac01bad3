import { Link, useParams } from "react-router";
import { api } from "../../api/client";
import { byId, change } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { Icon } from "../../ui/Icon";
import { Loaded } from "../../ui/Loaded";
import { Buttons, Sheet } from "../../ui/Sheet";
import { moment } from "../../ui/time";
import { Listen } from "../../voice/Listen";
import { sources, useMade } from "../api";
import { Prose } from "../Prose";
import { Feelings } from "./Feelings";

const doing = {
  writing: "Meno is writing your lesson…",
  setting: "Meno is setting your quiz…",
  ready: "",
  failed: "",
  waiting: "",
};

/** What the learner's assistant has yet to send. It may never come, so the screen promises nothing. */
function awaited({ source, status, quiz_id: quiz }: Schemas["Lesson"]) {
  if (status === "waiting")
    return "Your assistant has started this lesson, but has not sent its text. Ask it to carry on, and the lesson will show here.";
  return source === "assistant" && !quiz ? "There is no quiz yet. Ask your assistant for one." : "";
}

export function LessonScreen() {
  const { id = "" } = useParams();
  const query = useMade(
    ["lesson", id],
    () => api.GET("/api/v1/lessons/{id}", byId(id)),
    (lesson) => doing[lesson.status] !== "" || awaited(lesson) !== "",
    ({ source }) => (source === "assistant" ? 3000 : 600),
  );
  const retry = () => change(api.POST("/api/v1/lessons/{id}/retries", byId(id)));
  return (
    <Sheet title={query.data?.title ?? "Lesson"} lead={query.data?.greeting}>
      <Loaded query={query}>
        {({ status, text, blocks, greeting, source, note, paused_until: until, quiz_id: quiz, concept }) => (
          <>
            {text && (
              <article className="grid grid-cols-1 gap-4">
                <Buttons>
                  <Listen text={text} personal={greeting} />
                  <p className="text-pencil text-sm">{sources[source]}</p>
                </Buttons>
                <Prose blocks={blocks} level={2} />
                {concept && <Feelings lesson={id} />}
              </article>
            )}
            {status === "failed" && <Failure message={note ?? ""} />}
            <p role="status" className="font-serif text-pencil italic empty:hidden">
              {until
                ? `${note} Meno will carry on at ${moment(until)}.`
                : doing[status] || (status === "ready" && note) || (query.data && awaited(query.data))}
            </p>
            <Buttons>
              {quiz && (
                <Link to={`/study/quizzes/${quiz}`} className="button button-primary">
                  Take the quiz <Icon name="right" />
                </Link>
              )}
              {!doing[status] && source !== "assistant" && (
                <Action run={retry}>{quiz ? "Set a new quiz" : "Try again"}</Action>
              )}
            </Buttons>
          </>
        )}
      </Loaded>
    </Sheet>
  );
}
