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
    if (error instanceof ApiError && error.status === 409) arrived();
    throw error;
  };
  return { headers: { "Idempotency-Key": key }, arrived, failed };
}

// crypto.randomUUID is missing on a plain-HTTP address, such as a classroom's.
export function randomKey(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
