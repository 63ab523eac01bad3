// biome-ignore-all lint/suspicious/noArrayIndexKey: messages are only ever added at the end
import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { Link, useParams } from "react-router";
import { sayOnce } from "../../api/attempt";
import { answer, api } from "../../api/client";
import { byId, useRead } from "../../api/queries";
import { queryClient } from "../../api/queryClient";
import type { Schemas } from "../../api/types";
import { Composer } from "../../ui/composer/Composer";
import { useDraft } from "../../ui/composer/draft";
import { Failure } from "../../ui/Failure";
import { Loaded } from "../../ui/Loaded";
import { Badge, Buttons, Sheet } from "../../ui/Sheet";
import { WhoCanRead } from "../../ui/WhoCanRead";
import { bookAt, flatten, useBook } from "../api";
import { LearningBar, useBar } from "../book/LearningBar";
import { Reader } from "../book/Reader";
import { Looking } from "./Ask";
import { Line } from "./Line";

type Chat = Schemas["Chat"];

export function ChatScreen() {
  const { id = "" } = useParams();
  const query = useRead(["chat", id], () => api.GET("/api/v1/chats/{id}", byId(id)));
  return (
    <Sheet title={query.data?.title ?? "Chat"}>
      <Loaded query={query}>{(chat) => <Desk chat={chat} />}</Loaded>
    </Sheet>
  );
}

const tasks = {
  overview: "Overview",
  definitions: "Definitions",
  example: "Worked example",
  practice: "Practice",
};
const tones = { done: "right", current: "accent", ahead: "plain" } as const;

function useTurn(chat: Chat, onSent: (text: string) => void) {
  const { id } = chat;
  const show = (after: Chat) => {
    queryClient.setQueryData(["chat", id], after);
    return after;
  };
  return useMutation({
    mutationFn: async (body: { text?: string; option_id?: string }) => {
      await sayOnce(
        chat,
        body,
        (headers) => answer(api.POST("/api/v1/chats/{id}/turns", { ...byId(id), body, headers })).then(show),
        () => answer(api.GET("/api/v1/chats/{id}", byId(id))).then(show),
      );
      onSent(body.text ?? "");
    },
  });
}

function Desk({ chat }: { chat: Chat }) {
  const { messages, plan } = chat;
  const draft = useDraft(chat.id);
  const turn = useTurn(chat, draft.remove);
  const send = (body: Parameters<typeof turn.mutate>[0]) => turn.isPending || turn.mutate(body);
  // The pages follow the newest citation, until the learner turns them.
  const [turned, setTurned] = useState<{ page: number; at: number }>();
  const lastCiting = messages.findLastIndex(({ citations }) => citations.length > 0);
  const page = turned && turned.at >= lastCiting ? turned.page : messages[lastCiting]?.citations[0]?.page;
  const turnTo = (to: number) => setTurned({ page: to, at: lastCiting });
  const pages = useRef<HTMLElement>(null);
  const log = useRef<HTMLOListElement>(null);
  const asked = messages.findLastIndex(({ role }) => role === "learner");
  const explained = messages.findLastIndex(({ concept }) => concept);
  useEffect(() => {
    if (asked > 0) log.current?.children[asked]?.scrollIntoView({ block: "start" });
  }, [asked]);

  const open = (to: number) => {
    turnTo(to);
    pages.current?.focus({ preventScroll: true });
    pages.current?.scrollTo(0, 0);
    pages.current?.scrollIntoView({ block: "nearest" });
  };

  return (
    <div className="grid grid-cols-1 items-start gap-8 lg:grid-cols-2">
      <div className="grid grid-cols-1 gap-4">
        <div role="log" aria-label="Chat">
          <ol ref={log} className="space-y-4">
            {messages.map((message, index) => (
              <li key={index} className="scroll-mt-40">
                <Line
                  message={message}
                  latest={index > asked}
                  open={open}
                  pick={(option_id) => send({ option_id })}
                  tell={index === explained && index > asked ? (text) => send({ text }) : undefined}
                />
              </li>
            ))}
          </ol>
        </div>
        {turn.isPending && <Looking />}
        {turn.error && <Failure message={turn.error.message} />}
        <Buttons>
          {chat.offers.map((text, index) => (
            <button
              key={index}
              type="button"
              aria-disabled={turn.isPending}
              className="button"
              onClick={() => send({ text })}
            >
              {text}
            </button>
          ))}
        </Buttons>
        <Composer
          label="Your message"
          placeholder="Answer, or ask"
          action="Send"
          draft={draft}
          busy={turn.isPending}
          onSend={(text) => send({ text })}
        />
        {plan.length > 0 && (
          <ol aria-label="Plan" className="flex flex-wrap gap-1.5">
            {plan.map(({ task, status }) => (
              <li key={task} aria-current={status === "current" ? "step" : undefined}>
                <Badge tone={tones[status]}>
                  {tasks[task]}
                  {status === "done" && " ✓"}
                </Badge>
              </li>
            ))}
          </ol>
        )}
        <WhoCanRead study />
      </div>
      {chat.document && (
        <section
          ref={pages}
          tabIndex={-1}
          aria-label="The pages"
          className="lg:sticky lg:top-12 lg:max-h-[calc(100dvh-4rem)] lg:overflow-y-auto lg:p-1"
        >
          <Bar id={chat.document} version={messages.length} />
          <Pages id={chat.document} section={chat.section} page={page} turn={turnTo} />
        </section>
      )}
    </div>
  );
}

function Bar({ id, version }: { id: string; version: number }) {
  return (
    <div className="mb-2">
      <Loaded query={useBar(id, version)}>{(bar) => <LearningBar bar={bar} />}</Loaded>
    </div>
  );
}

function Pages({
  id,
  section,
  page,
  turn,
}: {
  id: string;
  section?: string;
  page?: number;
  turn: (page: number) => void;
}) {
  return (
    <Loaded query={useBook(id)}>
      {(book) => (
        <>
          <Link to={bookAt(id)} className="link wrap-anywhere mb-2 inline-block">
            {book.title}
          </Link>
          <Reader
            book={book}
            page={page ?? flatten(book.outline).find((each) => each.id === section)?.page ?? 1}
            turn={turn}
          />
        </>
      )}
    </Loaded>
  );
}
