import { Link } from "react-router";
import { api } from "../../api/client";
import { byId, change } from "../../api/queries";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { Loaded } from "../../ui/Loaded";
import { counted } from "../../ui/plural";
import { Buttons, Section } from "../../ui/Sheet";
import { moment } from "../../ui/time";
import { useMade } from "../api";

/** How much of a book is on the map, and what it would cost to have a model find more. */
export function Concepts({ id }: { id: string }) {
  const query = useMade(
    ["graph", id],
    () => api.GET("/api/v1/documents/{id}/graph", byId(id)),
    ({ status }) => status !== "ready",
  );
  const refine = () => change(api.POST("/api/v1/documents/{id}/graph", byId(id)));
  return (
    <Section title="Concepts">
      <Loaded query={query}>
        {({ status, concepts, parts, parts_read: read, calls, note, paused_until: until, failed }) =>
          failed ? (
            <>
              <Failure message={`Its concepts could not be found. ${note}`} />
              <Buttons>
                <Action run={refine}>Try again</Action>
              </Buttons>
            </>
          ) : (
            <>
              <p role="status" className="text-pencil">
                {status === "drawing"
                  ? "Meno is looking for its concepts…"
                  : `Meno has found ${counted(concepts, "concept")} in it.`}{" "}
                {(read > 0 || status === "refining") &&
                  `The AI model has read ${read} of ${counted(parts, "part")}.`}{" "}
                {note} {until && `It will carry on at ${moment(until)}.`}
              </p>
              <Buttons>
                {concepts > 0 && (
                  <Link to={`/map?document=${id}`} className="button">
                    See them on the map
                  </Link>
                )}
                {calls > 0 && status !== "drawing" && (
                  <Action run={refine}>Find more with the AI model ({counted(calls, "call")})</Action>
                )}
              </Buttons>
            </>
          )
        }
      </Loaded>
    </Section>
  );
}
