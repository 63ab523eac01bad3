import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { sayOnce } from "../api/attempt";
import { api } from "../api/client";
import { byId } from "../api/queries";
import { useStatus } from "../api/session";
import { useDraft } from "../ui/composer/draft";
import { sends } from "../ui/composer/enter";
import { Failure } from "../ui/Failure";
import { Icon } from "../ui/Icon";
import { WhoCanRead } from "../ui/WhoCanRead";
import { type Attachment, type Session, show } from "./api";
import { Line } from "./Line";
import { Reasons } from "./Reasons";

type Props = { session: Session; attachment?: Attachment; onDetach: () => void };

export function Chat({ session, attachment, onDetach }: Props) {
  const { id, messages } = session;
  const draft = useDraft(id);
  const model = useStatus()?.model;
  const [log, field] = [useRef<HTMLDivElement>(null), useRef<HTMLTextAreaElement>(null)];
  const sending = useMutation({
    gcTime: 0,
    mutationFn: async (body: { text: string; run?: number; test?: number }) => {
      await sayOnce(
        session,
        body,
        (headers) =>
          show(session, api.POST("/api/v1/peer-sessions/{id}/messages", { ...byId(id), headers, body })),
        () => show(session, api.GET("/api/v1/peer-sessions/{id}", byId(id))),
      );
      draft.remove(body.text);
      onDetach();
    },
  });
  const send = () => {
    const text = draft.text.trim();
    if (sending.isPending || (!text && !attachment)) return;
    sending.mutate({ text, run: attachment?.run, test: attachment?.test });
  };

  // biome-ignore lint/correctness/useExhaustiveDependencies: it follows whatever is added
  useEffect(() => void log.current?.scrollTo(0, log.current.scrollHeight), [messages, sending.isPending]);
  useEffect(() => void (attachment && field.current?.focus()), [attachment, field]);

  return (
    <section aria-label="Chat with Pip" className="card grid grid-cols-1 gap-3">
      <h2 className="font-medium font-serif text-xl">Chat with Pip</h2>
      <div
        ref={log}
        role="log"
        aria-label="Messages"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
        className="relative max-h-[28rem] overflow-y-auto [scrollbar-width:thin]"
      >
        <ol className="grid grid-cols-1 gap-3">
          {messages.map((message) => (
            <Line key={message.number} message={message} />
          ))}
        </ol>
        {sending.isPending && (
          <p className="mt-3 animate-late font-serif text-pencil italic">Pip is thinking…</p>
        )}
      </div>
      {!sending.isPending && <Reasons session={session} onAnswered={() => field.current?.focus()} />}
      {sending.isError && <Failure message={sending.error.message} onRetry={send} />}
      {attachment && (
        <p className="flex items-center gap-2 rounded-xl bg-accent-wash pl-3">
          <span className="grow">Attached: {attachment.label}. Say what it shows.</span>
          <button
            type="button"
            className="button button-quiet"
            aria-label="Remove the attachment"
            onClick={onDetach}
          >
            <Icon name="bin" className="size-4" />
          </button>
        </p>
      )}
      <div className="flex items-end gap-2">
        <textarea
          ref={field}
          aria-label="Your message to Pip"
          placeholder="Tell Pip what is wrong, and why"
          rows={2}
          className="field field-sizing-content mt-0 max-h-48 min-h-16 resize-none"
          value={draft.text}
          onChange={({ target }) => draft.set(target.value)}
          onKeyDown={(event) => {
            if (!sends(event.nativeEvent)) return;
            event.preventDefault();
            send();
          }}
        />
        <button
          type="button"
          className="button button-primary"
          aria-disabled={sending.isPending}
          onClick={send}
        >
          Send
        </button>
      </div>
      <div>
        <p className="text-pencil text-sm">
          Pip is a computer program, {model ? "played by an AI model" : "and is working without an AI model"}.
        </p>
        <WhoCanRead />
      </div>
    </section>
  );
}
