import { useEffect, useEffectEvent, useMemo, useState } from "react";
import { randomKey } from "../api/attempt";
import { api } from "../api/client";
import { isFinal, live, pause } from "../api/live";
import { stayAwake } from "../api/presence";
import { byId } from "../api/queries";
import { keep, recall } from "../api/tabStore";
import type { Schemas } from "../api/types";
import { useWatch } from "../api/useWatch";
import type { Authored, Mark } from "./marks";

export type News = Schemas["RoomNews"];

/** Follows a room. Its events are all that there have been. */
export function useRoom(id: string) {
  return useWatch<News>(
    async (last, patience, signal) => {
      const after = last?.events.length ?? 0;
      if (last?.status === "ended" && after === last.version) return undefined;
      const query = { after, wait: last ? patience : 0 };
      const news = await live(
        "get_room",
        { id, ...query },
        () => api.GET("/api/v1/rooms/{id}", { params: { path: { id }, query }, signal }),
        signal,
      );
      if (news.events.length > 0) stayAwake(); // watching the other side draw is not being idle
      return { ...news, events: last?.events.concat(news.events) ?? news.events };
    },
    { evenHidden: true },
  );
}

const mostAtOnce = 20;

/**
 * Sends one side's marks, in order, until the server has them. They are shown at once, and survive a
 * reload. Each has an id, so one that is sent twice is stored once.
 */
export function useMarks({ id, side, events }: News) {
  const [unseen, setUnseen] = useState<Mark[]>(() => JSON.parse(recall(`marks.${id}`) || "[]"));
  const [refusal, setRefusal] = useState("");
  const [sent] = useState(() => new Set<string>());
  const [sending, setSending] = useState(false);

  const pending = useMemo(() => {
    const stored = new Set(events.map((event) => event.id));
    return unseen.filter((mark) => !stored.has(mark.id));
  }, [unseen, events]);

  const flush = useEffectEvent(async (marks: Mark[]) => {
    setSending(true);
    try {
      await live("draw_in_room", { id, marks }, () =>
        api.POST("/api/v1/rooms/{id}/marks", { ...byId(id), body: { marks } }),
      );
      for (const mark of marks) sent.add(mark.id);
    } catch (error) {
      if (isFinal(error)) {
        setRefusal(error.message);
        setUnseen((all) => all.filter((mark) => !marks.includes(mark)));
      } else await pause(500);
    }
    setSending(false);
  });

  useEffect(() => {
    keep(`marks.${id}`, pending.length > 0 ? JSON.stringify(pending) : "");
    const unsent = pending.filter((mark) => !sent.has(mark.id)).slice(0, mostAtOnce);
    if (unsent.length > 0 && !sending) void flush(unsent);
  }, [id, pending, sent, sending]);

  const log = useMemo(
    (): Authored[] => [...events, ...pending.map((mark) => ({ ...mark, author: side }))],
    [events, pending, side],
  );
  const add = (mark: Omit<Mark, "id">) => {
    const made = { ...mark, id: randomKey() };
    setRefusal("");
    setUnseen((all) => [...all, made]);
  };
  return { log, add, refusal };
}
