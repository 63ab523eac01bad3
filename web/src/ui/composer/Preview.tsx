import { useQuery } from "@tanstack/react-query";
import { useReading } from "../../api/reading";
import { Scroller } from "../Scroller";

/** Shows the maths as the engine reads it. Its height is fixed, so typing moves nothing. */
export function Preview({ text }: { text: string }) {
  const reading = useReading(text);
  const Parts = useParts(text !== "");
  const parts = reading?.parts.some((part) => part.kind === "maths") ? reading.parts : undefined;
  const note = reading?.note;
  const isLong = text.length > 40 || text.includes("\n");

  return (
    <section
      aria-label="Preview"
      className="mx-3 flex h-16 items-center gap-x-4 border-rule border-t border-dashed sm:mx-4"
    >
      {parts && Parts && (
        <Scroller
          className={`flex max-h-full grow flex-col-reverse font-serif text-accent ${isLong ? "" : "text-lg/tight"}`}
        >
          <Parts parts={parts} />
        </Scroller>
      )}
      {note && <p className={`text-pencil text-sm/tight ${parts ? "max-w-1/2 shrink-0" : ""}`}>{note}</p>}
      {!note && !(parts && Parts) && (
        <p className="text-pencil text-sm">Your maths shows here as you type.</p>
      )}
    </section>
  );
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
