import { useNavigate } from "react-router";
import { useSetProblem } from "../api/keyed";
import { Area } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { stepsHelp } from "../ui/keys";
import { Sheet } from "../ui/Sheet";

/** Where a teacher or parent sets a problem with its key. The key is never kept in the browser. */
export function SetProblem() {
  const set = useSetProblem();
  const navigate = useNavigate();

  const send = async (value: Values) => {
    const { id } = await set.mutateAsync({
      text: value("text"),
      answer: value("answer"),
      steps: value("steps"),
    });
    navigate(`/problems/${id}`, { replace: true });
  };

  return (
    <Sheet
      title="Set a problem"
      lead="For a teacher or parent. Give a word problem its answer and steps, and Meno will lead the way to it, with or without an AI model. The key stays hidden."
    >
      <Form action="Hide the key and start" send={send}>
        <Area name="text" label="Problem" rows={3} autoComplete="off" required />
        <Area name="steps" label="Steps" help={stepsHelp} rows={4} autoComplete="off" />
        <Area name="answer" label="Answer" rows={1} autoComplete="off" required />
      </Form>
    </Sheet>
  );
}
