import { Link } from "react-router";
import { answer, api } from "../api/client";
import { live } from "../api/live";
import type { Schemas } from "../api/types";
import { useWatch } from "../api/useWatch";
import { Action } from "../ui/form/Action";
import { Empty, Item, List, Loaded } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Badge, Section, type Tone } from "../ui/Sheet";
import { useAppeals } from "./Appeals";
import { ofRecord, useClass } from "./context";
import { Help } from "./Help";
import { RecordLine } from "./RecordLine";

type Seat = Schemas["Seat"];

const states: Record<Seat["state"], [Tone, string]> = {
  alert: ["wrong", "Safety alert"],
  asked: ["wrong", "Asked for you"],
  stuck: ["gold", "Stuck"],
  flagged: ["gold", "Flagged"],
  low_confidence: ["accent", "Low confidence"],
  working: ["right", "Working"],
  away: ["plain", "Away"],
};

/** Who needs the teacher now, most urgent first. */
export function Board() {
  const { id, base, words, archived } = useClass();
  const board = useWatch<Schemas["Board"]>(
    (last, wait, signal) => {
      const query = { seen: last?.seen, wait };
      return live(
        "get_board",
        { id, ...query },
        () => api.GET("/api/v1/classes/{id}/board", { params: { path: { id }, query }, signal }),
        signal,
      );
    },
    { gap: 300 },
  );
  const appeals = useAppeals().data?.appeals.length ?? 0;
  const toMark = appeals > 0 ? ` ${counted(appeals, "answer")} to mark, below.` : "";

  if (archived)
    return <Empty>An archived {words.group} has no live board. Its records and charts are still here.</Empty>;
  return (
    <Loaded query={board}>
      {({ seats }) => {
        const [working, away] = ["working", "away"].map((state) =>
          seats.filter((seat) => seat.state === state),
        ) as [Seat[], Seat[]];
        const needy = seats.slice(0, seats.length - working.length - away.length);
        if (seats.length === 0) {
          return (
            <Empty>
              Nobody is here yet.{" "}
              <Link to={`${base}/learners`} className="link">
                Add {words.learners}
              </Link>
              , and this page shows who needs you as they work.
            </Empty>
          );
        }
        return (
          <>
            <p role="status" className={`-mb-4 ${board.offline ? "text-wrong" : "text-pencil"}`}>
              {board.offline
                ? "The connection has dropped, so this may be out of date. Reconnecting…"
                : `Live: ${needy.length} to look at, ${working.length} working, ${away.length} away.${toMark}`}
            </p>
            <Seats
              title="To look at"
              seats={needy}
              empty={toMark ? "Nobody is stuck just now." : "Nobody needs you just now."}
            />
            {working.length > 0 && <Seats title="Working" seats={working} />}
            {away.length > 0 && (
              <Section title="Away">
                <ul className="flex flex-wrap gap-x-5 gap-y-2">
                  {away.map(({ learner_id, name }) => (
                    <li key={learner_id}>
                      <Link to={`${base}/records?learner=${learner_id}`} className="link wrap-anywhere">
                        {name}
                      </Link>
                    </li>
                  ))}
                </ul>
              </Section>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function Seats({ title, seats, empty }: { title: string; seats: Seat[]; empty?: string }) {
  return (
    <Section title={title}>
      <List empty={empty}>
        {seats.map((seat) => (
          <Item key={seat.learner_id} buttons={<Ways seat={seat} />}>
            <p>
              <span className="mr-2 font-semibold text-lg">{seat.name}</span>
              {seat.state !== "working" && (
                <Badge tone={states[seat.state][0]}>{states[seat.state][1]}</Badge>
              )}
            </p>
            {seat.record && seat.state !== "alert" && <RecordLine record={seat.record} />}
          </Item>
        ))}
      </List>
    </Section>
  );
}

function Ways({ seat: { state, name, learner_id, record, room_id } }: { seat: Seat }) {
  const { id } = useClass();
  if (state === "alert") {
    return (
      <Link to={`/alerts?learner=${learner_id}`} className="button button-primary bg-wrong">
        Read it
      </Link>
    );
  }
  if (room_id) {
    return (
      <Link to={`/rooms/${room_id}`} className="button button-primary">
        Go to the room
      </Link>
    );
  }
  if (!record) return null;
  return (
    <>
      {(record.needs_help || state !== "working") && <Help record={record} />}
      {state !== "working" && (
        <Action
          className="button-quiet"
          label={`Dealt with: ${name}`}
          run={() =>
            answer(api.POST("/api/v1/classes/{id}/records/{problem}/dismissal", ofRecord(id, record.id)))
          }
        >
          Dealt with
        </Action>
      )}
    </>
  );
}
