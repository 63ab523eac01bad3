import type { ReactNode } from "react";
import { Link } from "react-router";

const examples = [
  { topic: "Multiplying", text: "Work out 24 × 6" },
  { topic: "Fractions", text: "Work out 1/2 + 1/3" },
  { topic: "Percent", text: "What is 15% of 80?" },
  { topic: "Equation", text: "Solve 2x + 5 = 13" },
  { topic: "Quadratic", text: "Solve x² − 5x + 6 = 0" },
  { topic: "Inequality", text: "Solve 7 − 2x < 15" },
  {
    topic: "Word problem",
    text: "A baker fills 6 trays with 12 buns each and sells 45 buns. How many buns are left?",
  },
];

export function Examples({ onPick }: { onPick: (text: string) => void }) {
  return (
    <section aria-labelledby="examples">
      <h2 id="examples" className="font-serif text-lg text-pencil italic">
        Or try one of these
      </h2>
      <ul className="mt-3 grid gap-2.5 min-[30rem]:grid-cols-2 md:grid-cols-3">
        {examples.map(({ topic, text }) => (
          <li key={text} className="last:col-span-full">
            <button
              type="button"
              className="flex size-full flex-col rounded-xl border border-rule bg-card px-4 pt-3 pb-2 text-left hover:border-accent hover:shadow-card motion-safe:transition motion-safe:hover:-translate-y-0.5"
              onClick={() => onPick(text)}
            >
              <span className="caption text-accent">{topic}</span>{" "}
              <span className="flex min-h-11 items-center font-serif text-[1.0625rem]">
                <span>{text.split(/(\d+\/\d+|(?<![a-z])x(?![a-z]))/i).map(set)}</span>
              </span>
            </button>
          </li>
        ))}
      </ul>
      <Link to="/practise" className="link mt-2 inline-flex min-h-touch items-center font-serif text-lg">
        Or pick a skill to practise
      </Link>
    </section>
  );
}

/** Sets the little maths that the examples use, so that the first page does without KaTeX. */
function set(piece: string, index: number): ReactNode {
  if (piece === "x") return <i key={index}>x</i>;
  const [top, bottom] = piece.split("/");
  if (!bottom) return piece;
  return (
    <span key={index} className="inline-flex flex-col text-center align-middle text-[0.9em]/tight">
      <span className="border-b px-1">{top}</span>
      <span className="sr-only">/</span>
      <span>{bottom}</span>
    </span>
  );
}
