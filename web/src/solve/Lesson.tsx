import { useState } from "react";
import { lastSeq } from "../api/advance";
import { useTakeTurn } from "../api/turns";
import type { Problem } from "../api/types";
import { ProblemPicture } from "../picture/ProblemPicture";
import { Composer } from "../ui/composer/Composer";
import { useDraft } from "../ui/composer/draft";
import { Row, WritingRow } from "../ui/Row";
import { WhoCanRead } from "../ui/WhoCanRead";
import { Choices } from "./Choices";
import { Conversation, messageId } from "./Conversation";
import { Ending, isOver } from "./Ending";
import { Pause } from "./Pause";
import { ProblemHeading } from "./ProblemHeading";
import { StillToDo } from "./StillToDo";
import { TagLine } from "./TagLine";
import { TurnFailure } from "./TurnFailure";
import { useFollow } from "./useFollow";

/** One problem, from the first question to its end. */
export function Lesson({ problem }: { problem: Problem }) {
  const draft = useDraft(problem.id);
  const turn = useTakeTurn(problem, draft.remove);
  const { page, heading } = useFollow();
  // Only what happens after the page opens is animated.
  const [seen] = useState(lastSeq(problem.messages));
  const latest = lastSeq(problem.messages);
  const ended = isOver(problem) && !turn.isPending;

  const send = (text: string) => {
    if (!turn.isPending) turn.mutate(text);
  };

  return (
    <div ref={page}>
      <ProblemHeading ref={heading} problem={problem} />
      <TagLine problem={problem} />
      <Row className="pt-1">
        <WhoCanRead />
      </Row>
      {problem.status !== "solved" && <ProblemPicture problem={problem} />}
      <Conversation messages={problem.messages} seen={seen} awaitingReply={turn.isPending} />
      {ended ? (
        <>
          <Ending problem={problem} justNow={latest > seen} />
          <StillToDo problem={problem} />
        </>
      ) : (
        <>
          <Pause problem={problem} />
          <Choices problem={problem} busy={turn.isPending} onChoose={send} />
          <WritingRow className="ruled bottom-0 z-10 mt-2 pt-2 pb-1.5 tall:sticky sm:pb-6">
            {turn.isError && (
              <TurnFailure
                problem={problem}
                error={turn.error}
                onRetry={() => send(turn.variables)}
                onMended={turn.reset}
              />
            )}
            <Composer
              label="Your next line"
              placeholder="Write your next line"
              action="Send"
              draft={draft}
              busy={turn.isPending}
              describedBy={messageId(latest)}
              onSend={send}
            />
          </WritingRow>
        </>
      )}
    </div>
  );
}
