// biome-ignore-all lint/suspicious/noArrayIndexKey: a block or a run has no identity but its place
import type { ReactNode } from "react";
import type { Schemas } from "../api/types";
import { Maths } from "../ui/Maths";
import { Scroller } from "../ui/Scroller";

type Block = Schemas["ProseBlock"];
type Cite = (page: number) => ReactNode;

/** A document's or a model's text. `level` is that of its headings. */
export function Prose({ blocks, cite, level = 3 }: { blocks: Block[]; cite?: Cite; level?: 2 | 3 }) {
  const Heading = `h${level}` as const;
  const groups: Block[][] = [];
  for (const block of blocks) {
    const last = groups.at(-1);
    if (block.kind === "item" && last?.[0]?.kind === "item") last.push(block);
    else groups.push([block]);
  }
  const show = (group: Block[], key: number) => {
    const [first, ...rest] = group.map(({ runs }, index) => <Runs key={index} runs={runs} cite={cite} />);
    switch (group[0]?.kind) {
      case "heading":
        return (
          <Heading key={key} className="pt-2 font-semibold text-[1.15em] first:pt-0">
            {first}
          </Heading>
        );
      case "item":
        return (
          <ul key={key} className="list-disc space-y-1.5 pl-6 marker:text-pencil">
            {[first, ...rest].map((item, index) => (
              <li key={index}>{item}</li>
            ))}
          </ul>
        );
      case "code":
        return (
          <pre key={key} className="whitespace-pre-wrap rounded-lg bg-shade p-3 text-sm">
            {first}
          </pre>
        );
      default:
        return <p key={key}>{first}</p>;
    }
  };
  return (
    <Scroller>
      <div className="wrap-anywhere space-y-3 whitespace-pre-line py-1 font-serif text-[1.0625rem]/relaxed">
        {groups.map(show)}
      </div>
    </Scroller>
  );
}

export function Runs({ runs, cite }: { runs: Block["runs"]; cite?: Cite }) {
  return runs.map(({ kind, text, strong, found }, index) => {
    if (kind === "maths") return <Maths key={index} latex={text} />;
    if (kind === "citation") return <span key={index}>{cite?.(Number(text))}</span>;
    const Tag = found ? "mark" : strong ? "strong" : "span";
    return (
      <Tag
        key={index}
        className={`${found ? "rounded-sm bg-gold/35 text-ink" : ""} ${strong ? "font-semibold" : ""}`}
      >
        {text}
      </Tag>
    );
  });
}

export const citation =
  "whitespace-nowrap rounded-md bg-accent-wash px-1.5 py-0.5 font-medium font-sans text-accent text-sm hover:underline";
