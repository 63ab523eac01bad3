import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { problemKey } from "../api/problems";
import type { Problem } from "../api/types";
import { Row } from "../ui/Row";
import { PhotoView } from "./PhotoView";
import { rereadPollMs } from "./photos";

/** The photo that a problem came from. While it is being read again, this watches for a correction. */
export function ProblemPhoto({ problem, busy }: { problem: Problem; busy: boolean }) {
  const cache = useQueryClient();
  // In mid-turn, the stored reply is a draft that a model may yet reword.
  const watching = problem.rereading && !busy;

  useEffect(() => {
    if (!watching) return;
    const look = () =>
      cache.invalidateQueries({ queryKey: problemKey(problem.id) }, { cancelRefetch: false });
    const timer = setInterval(look, rereadPollMs);
    return () => clearInterval(timer);
  }, [watching, cache, problem.id]);

  if (!problem.photo_id) return null;
  return (
    <Row className="pt-2">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <PhotoView id={problem.photo_id} className="h-20 max-w-full" />
        {problem.rereading && (
          <p className="text-pencil text-sm">I am checking that I read your photo right. You can carry on.</p>
        )}
      </div>
    </Row>
  );
}
