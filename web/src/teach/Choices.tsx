import { Link } from "react-router";
import { api } from "../api/client";
import { useRead } from "../api/queries";
import { useStatus } from "../api/session";
import { nameOf } from "../ui/difficulty";
import { Item, List } from "../ui/Loaded";
import { Badge } from "../ui/Sheet";
import { Due } from "../work/Due";
import type { Choice } from "./api";
import { Words } from "./Words";

const ways = { not_started: "Start", started: "Carry on", complete: "Look back" };

export function Choices({ exercises, empty }: { exercises: Choice[]; empty?: string }) {
  const model = useStatus()?.model;
  const pack = useRead(["python pack"], () => api.GET("/api/v1/python")).data;
  return (
    <List empty={empty}>
      {exercises.map((exercise) => {
        const { id, title, status } = exercise;
        const lacksModel = exercise.needs_model && !model;
        const open = exercise.ready && (!lacksModel || status !== "not_started");
        return (
          <Item
            key={id}
            buttons={
              <>
                {status === "complete" && <Badge tone="right">Complete</Badge>}
                {open && (
                  <Link
                    to={`/teach/${encodeURIComponent(id)}`}
                    aria-label={`${ways[status]}: ${title}`}
                    className={`button ${status === "started" ? "button-primary" : ""}`}
                  >
                    {ways[status]}
                  </Link>
                )}
              </>
            }
          >
            <p className="font-medium font-serif text-lg">
              {title} {exercise.difficulty && <Badge>{nameOf(exercise.difficulty)}</Badge>}
            </p>
            <p className="text-pencil">
              <Words text={exercise.summary} />
            </p>
            <p className="text-pencil text-sm empty:hidden">
              {exercise.set_by && (
                <span className="block">
                  Set in {exercise.set_by}
                  <Due at={exercise.due_at} done={status === "complete"} />
                </span>
              )}
              {!exercise.ready && "Not ready: a teacher has to open it once, on a class’s Python tab. "}
              {exercise.needs_pack &&
                pack?.status !== "installed" &&
                pack &&
                "Needs Python’s data libraries, which Meno’s owner can install in Settings. "}
              {lacksModel && (
                <>
                  Needs an AI model to play Pip.{" "}
                  <Link to="/model" className="link">
                    How to connect one
                  </Link>
                </>
              )}
            </p>
          </Item>
        );
      })}
    </List>
  );
}
