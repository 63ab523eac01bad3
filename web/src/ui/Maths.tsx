import katex, { type KatexOptions } from "katex";
import "katex/dist/katex.css";
import { useLayoutEffect, useRef } from "react";

// The LaTeX may come from a learner or a model: it gets no links or images, and bounded size and work.
const options: KatexOptions = { trust: false, strict: "ignore", maxSize: 8, maxExpand: 500 };

/** Typeset maths, with MathML for screen readers. What KaTeX refuses is shown as its source. */
export function Maths({ latex }: { latex: string }) {
  const box = useRef<HTMLSpanElement>(null);

  useLayoutEffect(() => {
    if (!box.current) return;
    try {
      // Display style keeps a fraction's digits full size, even within a sentence.
      katex.render(`\\displaystyle ${latex}`, box.current, options);
    } catch {
      box.current.textContent = latex;
    }
  }, [latex]);

  return <span ref={box} className="[&_.katex-base]:my-[0.08em] [&_.katex]:text-[1.14em]!" />;
}
