import type { ReactNode } from "react";
import type { Schemas } from "../api/types";
import { Markdown } from "./Markdown";

/** What to do, with the hints folded away. */
export function Statement({ exercise }: { exercise: Schemas["PeerStatement"] }) {
  const { description, task, example, milestones, goals, files, preload } = exercise;
  return (
    <section aria-label="The exercise" className="card grid grid-cols-1 gap-3">
      <div className="space-y-2 font-serif text-[1.0625rem]/relaxed">
        <Markdown text={description} />
        <Markdown text={task} />
      </div>
      {example && (
        <div>
          <h2 className="caption mb-1 text-pencil">Expected output</h2>
          <Markdown text={example} />
        </div>
      )}
      <div className="flex flex-wrap gap-x-5 empty:hidden">
        {milestones.map((milestone, index) => (
          <Fold key={milestone} name={`Hint ${index + 1}`}>
            <Markdown text={milestone} />
          </Fold>
        ))}
        {files.map(({ name, text }) => (
          <Fold key={name} name={name}>
            <pre className="listing">{firstLines(text)}</pre>
          </Fold>
        ))}
        {preload && (
          <Fold name="Code that runs first">
            <pre className="listing">{firstLines(preload)}</pre>
          </Fold>
        )}
        {goals.length > 0 && (
          <Fold name="What you’ll learn">
            <Markdown text={goals.map((goal) => `- ${goal}`).join("\n")} />
          </Fold>
        )}
      </div>
    </section>
  );
}

function firstLines(text: string): string {
  const [most, lines] = [30, text.trimEnd().split("\n")];
  const shown = lines.slice(0, most).map((line) => line.slice(0, 300));
  return shown.join("\n") + (lines.length > most ? `\n… and ${lines.length - most} more lines` : "");
}

export function Fold({ name, open, children }: { name: ReactNode; open?: boolean; children: ReactNode }) {
  return (
    <details open={open} className="min-w-0 open:basis-full open:pb-1">
      <summary className="wrap-anywhere cursor-pointer py-2.5 font-semibold text-accent">{name}</summary>
      {children}
    </details>
  );
}
