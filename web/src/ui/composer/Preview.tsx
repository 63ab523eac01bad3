import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useReading } from "../../api/reading";
import { Scroller } from "../Scroller";

type Props = { text: string; roomy?: boolean; children?: ReactNode };

/** Shows the maths as the engine reads it. Its height is fixed, so typing moves nothing. */
export function Preview({ text, roomy, children }: Props) {
  const { parts, note } = useSteadyReading(text);
  const Parts = useParts(text !== "");
  const size = text.length > 40 || text.includes("\n") ? "" : "text-lg/tight";

  return (
    <section
      aria-label="Preview"
      className={`mx-3 flex items-center gap-x-4 border-rule border-t border-dashed sm:mx-4 ${roomy ? "h-20 md:h-36" : "h-16"}`}
    >
      {parts && Parts && (
        // A reversed column rests at its end, where the learner is writing.
        <Scroller
          className={`flex max-h-full grow flex-col-reverse font-serif ${size} ${note ? "text-pencil" : "text-accent"}`}
        >
          <Parts parts={parts} />
        </Scroller>
      )}
      {note && (
        <p
          className={`text-pencil text-sm/tight motion-safe:animate-late motion-safe:[animation-delay:700ms] ${parts ? "max-w-1/2 shrink-0" : ""}`}
        >
          {note}
        </p>
      )}
      {!text && <p className="text-pencil text-sm">Any maths you type shows here.</p>}
      {children && <div className="-mr-1.5 ml-auto flex sm:-mr-2">{children}</div>}
    </section>
  );
}

/**
 * Every line passes through states that cannot be read, such as "2x +". The part that could be
 * read stays on show through them, rather than blinking out.
 */
function useSteadyReading(text: string) {
  const reading = useReading(text);
  const [readable, setReadable] = useState<typeof reading>();
  const hasMaths = reading?.parts.some((part) => part.kind === "maths");
  if (hasMaths && reading !== readable) setReadable(reading);

  const carriesOn = reading?.note && readable && reading.text.startsWith(readable.text);
  return { parts: hasMaths || carriesOn ? readable?.parts : undefined, note: reading?.note };
}

/** Fetches the typesetter at the first keystroke. Without it there is just no preview. */
function useParts(needed: boolean) {
  return useQuery({
    queryKey: ["typesetter"],
    queryFn: async () => (await import("../Parts")).Parts,
    enabled: needed,
    staleTime: "static",
  }).data;
}
