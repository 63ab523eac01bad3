import type { Message } from "../api/types";
import { Logo } from "../ui/Logo";
import { Row } from "../ui/Row";
import { LearnerLine } from "./LearnerLine";
import { TutorLine } from "./TutorLine";

export const messageId = (seq: number) => `message-${seq}`;

type Props = { messages: Message[]; seen: number; awaitingReply: boolean };

export function Conversation({ messages, seen, awaitingReply }: Props) {
  const newSource = sourceChanges(messages);
  return (
    <>
      <div
        role="log"
        aria-label="Your working"
        aria-live="polite"
        className="pt-3 sm:pt-5 [&_:is(a,[tabindex])]:scroll-my-44"
      >
        <ol>
          {messages.map((message) => (
            <li key={message.seq} id={messageId(message.seq)} className="py-1.5 sm:py-2">
              {message.role === "learner" ? (
                <LearnerLine message={message} fresh={message.seq > seen} />
              ) : (
                <TutorLine
                  message={message}
                  fresh={message.seq > seen}
                  showSource={newSource.has(message)}
                  latest={message === messages.at(-1)}
                />
              )}
            </li>
          ))}
        </ol>
      </div>
      {awaitingReply && messages.at(-1)?.role === "learner" && <Thinking />}
    </>
  );
}

/** The replies that are worded by someone other than the one before. */
function sourceChanges(messages: Message[]): Set<Message> {
  const replies = messages.filter((message) => message.source);
  return new Set(replies.filter((reply, index) => reply.source !== replies[index - 1]?.source));
}

function Thinking() {
  return (
    <Row
      className="animate-late items-center py-3"
      margin={<Logo className="size-4 text-edge motion-safe:animate-pulse sm:size-5" />}
    >
      <p className="font-serif text-lg text-pencil italic">Meno is thinking…</p>
    </Row>
  );
}
