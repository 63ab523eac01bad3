import { useEffect, useRef, useState } from "react";
import { useNavigate } from "react-router";
import { answer, api } from "../api/client";
import { useStatus } from "../api/session";
import type { Schemas } from "../api/types";
import { Care } from "../ui/Care";
import { Action } from "../ui/form/Action";
import { Area } from "../ui/form/Field";
import { Form } from "../ui/form/Form";
import { asParts } from "./api";
import { Files, useFiles } from "./Files";
import { ModelNote } from "./HandIn";
import { MarkCard } from "./MarkCard";

export function Quick() {
  const photo = useFiles();
  const navigate = useNavigate();
  const [mark, setMark] = useState<Schemas["GraderQuickMark"]>();
  const result = useRef<HTMLDivElement>(null);
  // The mark comes below the form, which on a phone is off the screen.
  useEffect(() => {
    if (mark) result.current?.scrollIntoView({ block: "nearest" });
  }, [mark]);
  const workOn = async (text: string) =>
    navigate(`/problems/${(await answer(api.POST("/api/v1/problems", { body: { text } }))).id}`);
  return (
    <>
      <Form
        action="Mark it"
        send={async (value) => {
          setMark(undefined);
          const parts = { question: value("question"), answer: value("answer"), photo: photo.files };
          setMark(await answer(api.POST("/api/v1/marks", asParts(parts))));
        }}
      >
        <Area name="question" rows={2} label="The question" placeholder="Solve 2x + 5 = 13" />
        <Area name="answer" rows={4} label="Your answer" help="Put each step on a line of its own." />
        {useStatus()?.vision && <Files photos label="Or a photo" help="Of either, or of both." {...photo} />}
        <ModelNote />
      </Form>
      <div ref={result} role="status" className="scroll-my-12 empty:hidden">
        {mark?.care && <Care text={mark.care} />}
        {mark && !mark.care && (
          <MarkCard title="Your mark" marked={mark}>
            {mark.score !== null && mark.score < mark.max_score && (
              <Action run={() => workOn(mark.question.text)}>Work on this</Action>
            )}
          </MarkCard>
        )}
      </div>
    </>
  );
}
