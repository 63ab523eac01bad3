import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { attempt } from "../api/attempt";
import { api } from "../api/client";
import { live } from "../api/live";
import { byId } from "../api/queries";
import { Composer } from "../ui/composer/Composer";
import { useDraft } from "../ui/composer/draft";
import { Failure } from "../ui/Failure";
import { Parts } from "../ui/Parts";
import { WhoCanRead } from "../ui/WhoCanRead";
import type { News } from "./useRoom";

const notes: Record<string, string> = {
  joined: "joined.",
  left: "left the room.",
  returned: "came back.",
  drawing_on: "can draw again.",
  drawing_off: "cannot draw for now.",
};

/** On a small screen the chat is below the board, so the other side's newest message shows above it too. */
export function LatestMessage({ room }: { room: News }) {
  const latest = room.events.findLast(({ kind, author }) => kind === "chat" && author !== room.side);
  if (!latest) return null;
  const toChat = () => document.getElementById("chat")?.scrollIntoView({ block: "end" });
  return (
    <button
      type="button"
      aria-label="Go to the chat"
      className="wrap-anywhere relative max-h-28 overflow-hidden rounded-xl bg-accent-wash px-3 py-1.5 text-left lg:hidden"
      onClick={toChat}
    >
      <span className="caption text-accent">
        {room.side === "teacher" ? room.learner : room.teacher} wrote · Tap to reply
      </span>
      <Parts parts={latest.parts ?? []} />
    </button>
  );
}

export function Chat({ room }: { room: News }) {
  const { id, side, status } = room;
  const draft = useDraft(`room.${id}`);
  const log = useRef<HTMLDivElement>(null);
  const said = room.events.filter(({ kind }) => kind === "chat" || kind === "care" || kind in notes);

  const say = useMutation({
    mutationFn: async (text: string) => {
      const { headers, arrived } = attempt(id, text);
      const body = { text, event_id: headers["Idempotency-Key"] };
      await live("say_in_room", { id, ...body }, () =>
        api.POST("/api/v1/rooms/{id}/messages", { ...byId(id), body }),
      );
      arrived();
      draft.remove(text);
    },
    retry: 1,
  });

  useEffect(() => {
    if (said.length > 0) log.current?.scrollTo(0, log.current.scrollHeight);
  }, [said.length]);

  return (
    <section id="chat" aria-label="Chat" className="grid grid-cols-1 content-start gap-2">
      <div
        ref={log}
        role="log"
        aria-label="Messages"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        className="card wrap-anywhere relative max-h-[45dvh] min-h-24 space-y-2 overflow-auto lg:h-[45dvh]"
      >
        {said.length === 0 && <p className="text-pencil">No messages yet. You can write maths here too.</p>}
        {said.map(({ seq, kind, author, parts, text }) => {
          if (kind === "chat") {
            return (
              <div key={seq}>
                <p className="text-pencil text-sm">{room[author === "teacher" ? "teacher" : "learner"]}</p>
                <div className={`font-serif text-lg ${author === "learner" ? "text-accent" : ""}`}>
                  <Parts parts={parts ?? []} />
                </div>
              </div>
            );
          }
          return (
            <p
              key={seq}
              className={
                kind === "care"
                  ? "whitespace-pre-line rounded-lg bg-accent-wash p-3 font-serif"
                  : "text-pencil text-sm italic"
              }
            >
              {text ?? `${room.learner} ${notes[kind]}`}
            </p>
          );
        })}
      </div>
      {say.isError && <Failure message={say.error.message} onRetry={() => say.mutate(say.variables)} />}
      {(status === "open" || (status === "invited" && side === "teacher")) && (
        <Composer
          label="Your message"
          placeholder="Write a message"
          action="Send"
          draft={draft}
          busy={say.isPending}
          onSend={say.mutate}
        />
      )}
      {side === "learner" && <WhoCanRead />}
    </section>
  );
}
