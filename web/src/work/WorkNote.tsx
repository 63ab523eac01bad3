import { Link } from "react-router";
import { api } from "../api/client";
import { usePages } from "../api/queries";
import { useOwnClass } from "../api/session";
import type { Schemas } from "../api/types";
import { useExercises } from "../teach/api";
import { Icon } from "../ui/Icon";
import { Row } from "../ui/Row";
import { Due } from "./Due";

export const useMyWork = () =>
  usePages(
    ["my work"],
    (cursor) => api.GET("/api/v1/me/assignments", { params: { query: { cursor } } }),
    30_000,
  );

export const doneOf = ({ attempts }: Schemas["WorkOwnAssignment"]) =>
  attempts.filter(({ state }) => state === "done").length;

export const useSetExercises = () => useExercises().data?.exercises.filter(({ set_by }) => set_by) ?? [];

/** Points a learner in a class to the work that they have been set. */
export function WorkNote() {
  return useOwnClass() ? <Note /> : null;
}

function Note() {
  const { data, error } = useMyWork();
  const all = data?.pages[0]?.assignments ?? [];
  const waiting = all.filter((work) => doneOf(work) < work.problems);
  const exercises = useSetExercises();
  const untaught = exercises.filter(({ status }) => status !== "complete");
  if (all.length + exercises.length === 0 && !error) return null;
  return (
    <Row className="pt-6" margin={<Icon name="bookmark" className="mt-5 size-6 text-accent" />}>
      <Link to="/work" className="card flex items-center gap-3 border-accent hover:bg-accent-wash">
        <span className="wrap-anywhere min-w-0 grow">
          <span className="caption block text-accent">Your set work</span>
          {waiting.slice(0, 3).map((work) => (
            <span key={work.id} className="block">
              <b>{work.title}</b> · {doneOf(work)} of {work.problems} done
              <Due at={work.due_at} />
            </span>
          ))}
          {untaught.slice(0, 3).map(({ id, title, due_at }) => (
            <span key={id} className="block">
              <b>{title}</b> · Python
              <Due at={due_at} />
            </span>
          ))}
          {waiting.length + untaught.length === 0 && (error ? "It could not be loaded." : "All done.")}
        </span>
        <Icon name="right" className="size-5 text-accent" />
      </Link>
    </Row>
  );
}
