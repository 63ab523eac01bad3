import createClient from "openapi-fetch";
import type { paths } from "./schema.gen";

export const api = createClient<paths>();

/** A request that failed. Its message is a sentence to show the learner. */
export class ApiError extends Error {
  /** The HTTP status, or 0 when no answer came. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export function unreachable(): ApiError {
  return new ApiError(0, "Meno could not be reached. Check your connection, then try again.");
}

/** Reads RFC 9457 problem details. A proxy's error page has none. */
export function refusal(status: number, body: unknown): ApiError {
  const detail = typeof body === "object" && body !== null && "detail" in body ? body.detail : undefined;
  const fallback = `Meno could not answer (error ${status}). Try again in a moment.`;
  return new ApiError(status, typeof detail === "string" && detail ? detail : fallback);
}

/** Gives a request's data, or throws an ApiError. */
export async function answer<Data>(
  request: Promise<{ data?: Data; error?: unknown; response: Response }>,
): Promise<Data> {
  const { data, error, response } = await request.catch(() => Promise.reject(unreachable()));
  if (!response.ok) throw refusal(response.status, error);
  return data as Data;
}

/** Whether a record is deleted, somebody else's, or went with a guest account that has expired. */
export function isGone(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 401 || error.status === 404);
}

/** The options of a request that sends one file. */
export function asForm(file: Blob) {
  const form = new FormData();
  form.set("file", file);
  return { body: { file: "" }, bodySerializer: () => form };
}
