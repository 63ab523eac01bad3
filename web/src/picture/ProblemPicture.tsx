import { usePicture } from "../api/practice";
import type { Problem } from "../api/types";
import { Parts } from "../ui/Parts";
import { Row } from "../ui/Row";
import { FractionBars } from "./FractionBars";
import { Graph } from "./Graph";
import { NumberLine } from "./NumberLine";

const drawings = { fraction_bars: FractionBars, number_line: NumberLine, graph: Graph };

/** The problem's picture, with the same in words. A lesson goes on without one that fails to load. */
export function ProblemPicture({ problem }: { problem: Problem }) {
  const { data } = usePicture(problem);
  if (!data?.picture) return null;
  const Drawing = drawings[data.picture.kind];
  return (
    <Row className="py-2">
      <figure className="max-w-md rounded-xl border border-rule bg-card px-3 pt-3 pb-1 sm:px-4">
        <Drawing picture={data.picture} />
        <figcaption className="mt-1 font-serif text-pencil text-sm">
          <Parts parts={data.parts} />
        </figcaption>
      </figure>
    </Row>
  );
}
