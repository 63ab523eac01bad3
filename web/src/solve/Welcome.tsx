import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import type { Entry } from "../api/attempt";
import { useCreateProblem } from "../api/problems";
import { useStatus } from "../api/session";
import { PhotoButtons } from "../photo/PhotoButtons";
import { usePhotoInput } from "../photo/usePhotoInput";
import { Composer } from "../ui/composer/Composer";
import { newProblemDraft, useDraft } from "../ui/composer/draft";
import { Failure } from "../ui/Failure";
import { Page } from "../ui/Page";
import { Row, WritingRow } from "../ui/Row";
import { WhoCanRead } from "../ui/WhoCanRead";
import { WorkNote } from "../work/WorkNote";
import { Examples } from "./Examples";

type Props = { title?: string; today?: ReactNode; children?: ReactNode };

/** Asks for a problem. On the home page, `today` comes first and has the main heading. */
export function Welcome({ title = "Solve a problem", today, children }: Props) {
  const draft = useDraft(newProblemDraft);
  const create = useCreateProblem();
  const navigate = useNavigate();
  const status = useStatus();

  const submit = (entry: Entry) => {
    if (create.isPending) return;
    create.mutate(entry, {
      onSuccess: ({ id }) => {
        if (entry.photo_id) photo.sent();
        else if (draft.text.trim() === entry.text) draft.set("");
        navigate(`/problems/${id}`);
      },
    });
  };
  const start = (text: string) => submit({ text });
  const photo = usePhotoInput({ name: newProblemDraft, kind: "problem", sending: create, onConfirm: submit });

  const rewrite = (text: string) => {
    if (create.isError) create.reset();
    draft.set(text);
  };

  return (
    <Page title={title}>
      {children}
      {today}
      <WorkNote />
      {today ? (
        <Row className="-mb-4 pt-9 sm:-mb-5">
          <h2 className="font-medium font-serif text-2xl">What shall we work out?</h2>
        </Row>
      ) : (
        <Row className="pt-9 sm:pt-14">
          <h1 className="font-medium font-serif text-[2.125rem]/[1.12] tracking-tight sm:text-[3.25rem]/[1.1]">
            What shall we <Underlined>work out</Underlined>?
          </h1>
          <p className="mt-5 font-serif text-lg text-pencil sm:text-xl">
            Meno is a maths tutor that asks the questions, so you find the answer.
          </p>
        </Row>
      )}
      <WritingRow className="mt-7 sm:mt-9">
        <Composer
          label="Your problem"
          placeholder="Type a maths problem"
          action="Start"
          draft={{ ...draft, set: rewrite }}
          busy={create.isPending}
          onSend={start}
        />
        {create.isError && !photo.isOpen && <Failure className="mt-3" message={create.error.message} />}
        {create.isPending && (
          <p role="status" className="mt-3 animate-late font-serif text-lg text-pencil italic">
            Meno is reading your problem…
          </p>
        )}
      </WritingRow>
      <Row>
        <div className="mt-3 flex flex-wrap items-center gap-2">
          <PhotoButtons onChoose={photo.choose} />
          <p className="ml-1 text-pencil pointer-coarse:hidden">or paste or drop one here</p>
        </div>
        {photo.view}
        <WhoCanRead className="mt-3" />
      </Row>
      <Row className="mt-9 sm:mt-11">
        <Examples onPick={start} />
        {status?.may_set_keys && (
          <p className="mt-3 text-pencil">
            A teacher or parent can{" "}
            <Link to="/set" className="link">
              set a problem with its answer key
            </Link>
            .
          </p>
        )}
      </Row>
    </Page>
  );
}

function Underlined({ children }: { children: string }) {
  return (
    <em className="relative whitespace-nowrap text-accent">
      {children}
      <svg
        aria-hidden="true"
        viewBox="0 0 200 10"
        className="absolute top-[88%] left-0 w-full overflow-visible motion-safe:animate-draw"
      >
        <path
          d="M2 7C50 1 130 1 198 5"
          pathLength={1}
          fill="none"
          stroke="currentColor"
          strokeWidth={2.5}
          strokeLinecap="round"
        />
      </svg>
    </em>
  );
}
