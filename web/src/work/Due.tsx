import { day, isPast } from "../ui/time";

/** When work is due. It is late only while there is still some to do. */
export function Due({ at, done = false }: { at?: string; done?: boolean }) {
  if (!at) return null;
  const late = isPast(at) && !done;
  return (
    <span className={late ? "font-semibold text-wrong" : ""}>
      {" "}
      · {isPast(at) ? "was due" : "due"} {day(at)}
    </span>
  );
}
