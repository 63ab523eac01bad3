import { useState } from "react";
import { lastSeq } from "../api/advance";
import type { Entry } from "../api/attempt";
import { useTakeTurn } from "../api/turns";
import type { Problem } from "../api/types";
import { splitAsides } from "../check/asides";
import { PhotoButtons } from "../photo/PhotoButtons";
import { ProblemPhoto } from "../photo/ProblemPhoto";
import { usePhotoInput } from "../photo/usePhotoInput";
import { ProblemPicture } from "../picture/ProblemPicture";
import { Composer } from "../ui/composer/Composer";
import { useDraft } from "../ui/composer/draft";
import { Row, WritingRow } from "../ui/Row";
import { WhoCanRead } from "../ui/WhoCanRead";
import { BackToWork } from "../work/BackToWork";
import { Choices } from "./Choices";
import { Conversation, messageId } from "./Conversation";
import { Ending, isOver } from "./Ending";
import { Foundation } from "./Foundation";
import { Pause } from "./Pause";
import { ProblemHeading } from "./ProblemHeading";
import { StillToDo } from "./StillToDo";
import { TagLine } from "./TagLine";
import { TurnFailure } from "./TurnFailure";
import { useFollow } from "./useFollow";

/** One problem, from the first question to its end. */
export function Lesson({ problem }: { problem: Problem }) {
  const draft = useDraft(problem.id);
  const turn = useTakeTurn(problem, (entry): void =>
    entry.photo_id ? photo.sent() : draft.remove(entry.text),
  );
  const { page, heading } = useFollow();
  // Only what happens after the page opens is animated.
  const [seen] = useState(lastSeq(problem.messages));
  const { working } = splitAsides(problem);
  const latest = lastSeq(working);
  const ended = isOver(problem) && !turn.isPending;

  const submit = (entry: Entry) => {
    if (!turn.isPending) turn.mutate(entry);
  };
  const send = (text: string) => submit({ text });
  const takesWorking = !isOver(problem) && problem.status !== "choosing";
  const photo = usePhotoInput({
    name: problem.id,
    kind: "working",
    sending: turn,
    onConfirm: takesWorking ? submit : undefined,
  });

  return (
    <div ref={page}>
      <ProblemHeading ref={heading} problem={problem} />
      <TagLine problem={problem} />
      <Row className="pt-1">
        <WhoCanRead />
      </Row>
      <ProblemPhoto problem={problem} busy={turn.isPending} />
      {problem.status !== "solved" && <ProblemPicture problem={problem} />}
      <Conversation messages={working} seen={seen} awaitingReply={turn.isPending} />
      {ended ? (
        <>
          <Ending problem={problem} justNow={latest > seen} />
          <StillToDo problem={problem} />
          <BackToWork problemId={problem.id} />
        </>
      ) : (
        <>
          {problem.tags?.skill && working.some(({ hint_level: level = 0 }) => level >= 2) && (
            <Foundation skill={problem.tags.skill} />
          )}
          <Pause problem={problem} />
          {problem.status === "set_aside" && <BackToWork problemId={problem.id} />}
          <Choices problem={problem} busy={turn.isPending} onChoose={send} />
          <WritingRow className="ruled bottom-0 z-10 mt-2 pt-2 pb-1.5 tall:sticky sm:pb-6">
            {turn.isError && !photo.isOpen && (
              <TurnFailure
                problem={problem}
                error={turn.error}
                onRetry={() => submit(turn.variables)}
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
              tools={takesWorking && <PhotoButtons iconsOnly onChoose={photo.choose} />}
              onSend={send}
            />
          </WritingRow>
        </>
      )}
      {photo.view}
    </div>
  );
}
