import { diffLines } from "diff";

/** The lines that were taken out of some code, and those that were put in. */
export function Diff({ before, after }: { before: string; after: string }) {
  const changes = diffLines(before, after, { ignoreNewlineAtEof: true }).filter(
    ({ added, removed }) => added || removed,
  );
  return (
    <div className="listing">
      {changes.map(({ added, value }, index) => {
        const Line = added ? "ins" : "del";
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: the changes between two texts never move
          <Line key={index} className={`block no-underline ${added ? "text-correct" : "text-wrong"}`}>
            <span className="sr-only">{added ? "Put in: " : "Taken out: "}</span>
            {value.replace(/\n$/, "").replace(/^/gm, added ? "+ " : "− ")}
          </Line>
        );
      })}
    </div>
  );
}
