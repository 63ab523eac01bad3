import { Link, useLocation, useNavigate, useParams } from "react-router";
import { answer, api } from "../api/client";
import { byId } from "../api/queries";
import { Care } from "../ui/Care";
import { Action } from "../ui/form/Action";
import { Loaded } from "../ui/Loaded";
import { Print } from "../ui/Print";
import { counted } from "../ui/plural";
import { Buttons, Sheet } from "../ui/Sheet";
import { type Grading, type Marked, ofQuestion, useGrading } from "./api";
import { CorrectMark, CorrectReading } from "./Corrections";
import { MarkCard } from "./MarkCard";
import { Total } from "./Standing";
import { Pages, Progress, Retry, Troubles } from "./Troubles";

export function Result() {
  const query = useGrading(useParams().id ?? "");
  const { title = "Marked paper", learner } = query.data ?? {};
  return (
    <Sheet title={learner ? `${learner}: ${title}` : title}>
      <Loaded query={query}>{(grading) => <Paper grading={grading} />}</Loaded>
    </Sheet>
  );
}

function Paper({ grading }: { grading: Grading }) {
  const { id, status, needs_review: doubtful } = grading;
  const navigate = useNavigate();
  // A teacher who came from a class's marking goes back there.
  const marking: string | undefined = useLocation().state?.marking;
  const mayChange = grading.may_mark || !grading.from_class;
  const remove = async () => {
    await answer(api.DELETE("/api/v1/gradings/{id}", byId(id)));
    navigate(marking ?? "/grade");
  };
  return (
    <div className="grid grid-cols-1 gap-4">
      {grading.care && <Care text={grading.care} />}
      <p role="status" className="font-serif text-2xl empty:hidden">
        {status === "done" && <Total of={grading} />}
        {status === "done" && doubtful > 0 && (
          <span className="block font-sans text-base text-pencil">
            {counted(doubtful, "question needs", "questions need")} a person to look, so this may change.
          </span>
        )}
      </p>
      {status === "processing" && <Progress of={grading} />}
      <Troubles grading={grading} />
      <Buttons>
        {mayChange && status !== "processing" && grading.questions.length + Number(grading.may_retry) > 0 && (
          <Retry grading={grading} />
        )}
        <Pages grading={grading} />
      </Buttons>
      {(status !== "failed" || grading.may_mark) &&
        grading.questions.map((marked) => (
          <MarkCard key={marked.label} title={`Question ${marked.label}`} marked={marked} grading={id}>
            {marked.status !== "pending" && <Choices grading={grading} marked={marked} />}
          </MarkCard>
        ))}
      <Buttons>
        <Link to={marking ?? "/grade"} className="button">
          {marking ? "Back to the other papers" : "Mark another paper"}
        </Link>
        {status === "done" && <Print />}
        {mayChange && (
          <Action
            className="button-quiet"
            run={remove}
            ask={{
              title: "Delete this paper?",
              text: "Its pages and its marks go for good.",
              action: "Delete",
            }}
          >
            Delete this paper
          </Action>
        )}
      </Buttons>
    </div>
  );
}

function Choices({ grading, marked }: { grading: Grading; marked: Marked }) {
  const navigate = useNavigate();
  const about = { grading: grading.id, marked, of: `Question ${marked.label}` };
  const full = marked.score === marked.max_score;
  const workOn = async () => {
    const problem = await answer(
      api.POST("/api/v1/gradings/{id}/questions/{label}/problem", ofQuestion(grading.id, marked.label)),
    );
    navigate(`/problems/${problem.id}`);
  };
  return (
    <>
      {grading.may_mark && <CorrectMark {...about} />}
      {!grading.may_mark && !full && (
        <Action label={`Work on this: ${about.of}`} className="button-primary" run={workOn}>
          Work on this
        </Action>
      )}
      {(grading.may_mark || (!grading.from_class && !full && marked.judge !== "teacher")) && (
        <CorrectReading {...about} />
      )}
    </>
  );
}
