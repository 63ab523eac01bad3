import type { Ref } from "react";
import type { Problem } from "../api/types";
import { Parts } from "../ui/Parts";
import { Row } from "../ui/Row";
import { Scroller } from "../ui/Scroller";
import { Streak } from "./Streak";

/** The problem, pinned to the top of the window, with the streak in the margin. */
export function ProblemHeading({ problem, ref }: { problem: Problem; ref: Ref<HTMLDivElement> }) {
  const size =
    problem.text.length > 48 ? "text-base/snug sm:text-xl/normal" : "text-xl/snug sm:text-[2rem]/snug";
  return (
    <div
      ref={ref}
      className="squared top-[var(--pinned,0px)] z-20 border-rule border-b shadow-[0_6px_8px_-6px_var(--color-shadow)] tall:sticky"
    >
      <Row
        className="items-center py-2.5 sm:py-5"
        margin={problem.status !== "unsupported" && <Streak steps={problem.streak} />}
      >
        <Scroller className="max-h-[24dvh]">
          <h1 className={`font-serif ${size}`}>
            <span className="sr-only">Problem: </span>
            <Parts parts={problem.parts} />
          </h1>
        </Scroller>
      </Row>
    </div>
  );
}
