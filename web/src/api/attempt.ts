import { ApiError } from "./client";
import { keep, recall } from "./tabStore";

/** What a learner sends: typed text, or the text of a photo that they have confirmed. */
export type Entry = { text: string; photo_id?: string; photo_edited?: boolean };

/**
 * An attempt to write `text` to `target`. Until it is known to have arrived, each try at the same
 * text carries the same Idempotency-Key, across reloads too, so that it cannot count twice.
 */
export function attempt(target: string, text: string) {
  const name = `attempt.${target}`;
  const [lastKey, ...lastText] = recall(name).split(" ");
  const key = lastKey && lastText.join(" ") === text ? lastKey : randomKey();
  keep(name, `${key} ${text}`);

  const arrived = () => keep(name, "");
  // A conflict is the server's last word on a key: trying it again would only repeat the refusal.
  const failed = (error: unknown): never => {
    if (isConflict(error)) arrived();
    throw error;
  };
  return { headers: { "Idempotency-Key": key }, arrived, failed };
}

type Said = { role: string; text: string };
const learners = (messages: Said[]) => messages.filter(({ role }) => role === "learner");

/**
 * Sends a message to a chat. A request can fail after the server has stored it,
 * so the chat is then read again, and a message that is found there counts as sent.
 */
export async function sayOnce(
  chat: { id: string; messages: Said[] },
  body: { text?: string },
  send: (headers: { "Idempotency-Key": string }) => Promise<unknown>,
  reread: () => Promise<{ messages: Said[] }>,
): Promise<void> {
  const { headers, arrived, failed } = attempt(chat.id, JSON.stringify(body));
  try {
    await send(headers);
  } catch (error) {
    const after = await reread().catch(() => undefined);
    if (!after) throw error; // the key is kept until it is known what became of it
    const lines = learners(after.messages);
    const gained = lines.length > learners(chat.messages).length && lines.at(-1)?.text === body.text;
    if (!gained && !repeats(error, after.messages, body.text)) failed(error);
  }
  arrived();
}

/** Whether a message was refused because an earlier try is the chat's last, which a reload may have shown already. */
export function repeats(error: unknown, messages: Said[], text: string | undefined): boolean {
  return isConflict(error) && text !== undefined && learners(messages).at(-1)?.text === text;
}

const isConflict = (error: unknown) => error instanceof ApiError && error.status === 409;

// crypto.randomUUID is missing on a plain-HTTP address, such as a classroom's.
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
