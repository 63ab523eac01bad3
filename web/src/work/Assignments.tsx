import { Link } from "react-router";
import { api } from "../api/client";
import { usePages } from "../api/queries";
import { useClass } from "../class/context";
import { Item, Paged } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Due } from "./Due";

export function Assignments() {
  const { id, base, learners, archived } = useClass();
  const query = usePages(["assignments", id], (cursor) =>
    api.GET("/api/v1/classes/{id}/assignments", { params: { path: { id }, query: { cursor } } }),
  );
  return (
    <div className="grid grid-cols-1 gap-4">
      {!archived && (
        <Link to={`${base}/work/new`} className="button button-primary justify-self-start">
          Set work
        </Link>
      )}
      <Paged query={query} empty="No work has been set.">
        {({ assignments }) =>
          assignments.map((work) => (
            <Item key={work.id}>
              <Link to={`${base}/work/${work.id}`} className="link font-serif text-xl">
                {work.title}
              </Link>
              <p className="text-pencil">
                {counted(work.problems, "problem")} · {work.finished} of {learners} finished
                <Due at={work.due_at} done={work.finished === learners} />
              </p>
            </Item>
          ))
        }
      </Paged>
    </div>
  );
}
