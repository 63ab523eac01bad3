/** A moment as a register would have it, such as "3 Mar, 14:05". */
export function moment(at: string): string {
  return new Date(at).toLocaleString("en-GB", {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });
}

/** A day such as "Fri 3 March", with its year if that is not this one. */
export function day(at: string): string {
  const year = new Date(at).getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return new Date(at).toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "long", year });
}

export function isPast(at: string | undefined): boolean {
  return at !== undefined && new Date(at) < new Date();
}

/** The last second of a date field's day, where the browser is. */
export function endOfDay(date: string): string | undefined {
  return date ? new Date(`${date}T23:59:59`).toISOString() : undefined;
}

/** The value for a date field that `endOfDay` would turn back into this moment. */
export function dateOf(at: string | undefined): string {
  if (!at) return "";
  const date = new Date(at);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
