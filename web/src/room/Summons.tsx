import { useState } from "react";
import { Link, useLocation, useNavigate } from "react-router";
import { answer, api } from "../api/client";
import { live } from "../api/live";
import { byId } from "../api/queries";
import type { Schemas } from "../api/types";
import { useWatch } from "../api/useWatch";
import { Dialog } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { Buttons } from "../ui/Sheet";

/** Tells a learner, wherever they are, that their teacher is waiting for them. */
export function Summons() {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const [closed, setClosed] = useState("");
  const { data } = useWatch<Schemas["RoomSummons"]>(
    (last, wait, signal) => {
      const query = { seen: last?.seen, wait };
      return live(
        "get_my_room",
        query,
        () => api.GET("/api/v1/me/room", { params: { query }, signal }),
        signal,
      );
    },
    { gap: 100 },
  );

  const id = data?.room_id;
  if (!id || (data.status === "open" && pathname === `/rooms/${id}`)) return null;
  const teacher = data.teacher || "Your teacher";
  const join = (
    <Action
      className="button-primary"
      run={() =>
        answer(api.POST("/api/v1/rooms/{id}/joining", byId(id))).then(() => navigate(`/rooms/${id}`))
      }
    >
      Join
    </Action>
  );

  if (data.status === "invited" && closed !== id) {
    return (
      <Dialog title={`${teacher} wants to help`} onClose={() => setClosed(id)}>
        {() => (
          <>
            <p className="mb-5 text-lg text-pencil">
              Meno is paused until you join them at the whiteboard. Your work is saved.
            </p>
            <Buttons>{join}</Buttons>
          </>
        )}
      </Dialog>
    );
  }
  return (
    <aside
      aria-label="Live room"
      className="flex flex-wrap items-center justify-end gap-x-4 gap-y-2 bg-accent-wash px-4 py-2 sm:px-6"
    >
      <p>
        {data.status === "open"
          ? `${teacher} is at the whiteboard.`
          : `${teacher} is waiting, so Meno is paused.`}
      </p>
      {data.status === "open" ? (
        <Link to={`/rooms/${id}`} className="button">
          Back to the whiteboard
        </Link>
      ) : (
        join
      )}
    </aside>
  );
}
