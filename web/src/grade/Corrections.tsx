import { api } from "../api/client";
import { change } from "../api/queries";
import { Cancel, Opener } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { Area, Field } from "../ui/form/Field";
import { Form } from "../ui/form/Form";
import { figure, type Marked, ofQuestion } from "./api";

type Props = { grading: string; marked: Marked; of: string };

export function CorrectReading({ grading, marked, of }: Props) {
  const send = (text: string) =>
    change(
      api.PUT("/api/v1/gradings/{id}/questions/{label}/transcription", {
        ...ofQuestion(grading, marked.label),
        body: { text },
      }),
    );
  return (
    <Opener
      name="Correct the reading"
      label={`Correct the reading: ${of}`}
      title={`What does the page say? ${of}`}
      className="button-quiet"
    >
      {(close) => (
        <Form
          action="Mark it again"
          beside={<Cancel onClick={close} />}
          send={(value) => send(value("text")).then(close)}
        >
          <Area
            name="text"
            rows={6}
            label="What is written"
            help="Copy it exactly, slips and all."
            defaultValue={marked.lines.map(({ text }) => text).join("\n")}
          />
        </Form>
      )}
    </Opener>
  );
}

export function CorrectMark({ grading, marked, of }: Props) {
  const { label, score, max_score: most, status } = marked;
  const send = (body: { score: number; feedback?: string }) =>
    change(api.PUT("/api/v1/gradings/{id}/questions/{label}/mark", { ...ofQuestion(grading, label), body }));
  return (
    <>
      {status === "needs_review" && score !== null && (
        <Action label={`Keep ${figure(score)}: ${of}`} className="button-primary" run={() => send({ score })}>
          Keep {figure(score)}
        </Action>
      )}
      <Opener name="Change the mark" label={`Change the mark: ${of}`} title={of}>
        {(close) => (
          <Form
            action="Save"
            beside={<Cancel onClick={close} />}
            send={(value) => send({ score: Number(value("score")), feedback: value("feedback") }).then(close)}
          >
            <Field
              name="score"
              type="number"
              required
              min={0}
              max={Math.round(most * 100) / 100}
              step="any"
              label={`Mark, out of ${figure(most)}`}
              defaultValue={score ?? ""}
            />
            <Area
              name="feedback"
              rows={3}
              label="Feedback"
              help="Leave it empty to keep Meno’s."
              defaultValue={marked.judge === "teacher" && score !== most ? marked.feedback : ""}
            />
          </Form>
        )}
      </Opener>
    </>
  );
}
