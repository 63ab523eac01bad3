import { useRef, useState } from "react";
import { Link } from "react-router";
import { useProblems } from "../api/problems";
import type { ProblemSummary } from "../api/types";
import { keepDraft } from "../ui/composer/draft";
import { Failure } from "../ui/Failure";
import { Page } from "../ui/Page";
import { Row } from "../ui/Row";
import { Waiting } from "../ui/Waiting";
import { ConfirmDelete } from "./ConfirmDelete";
import { Entry } from "./Entry";

export function PastProblems() {
  const list = useProblems();
  const heading = useRef<HTMLHeadingElement>(null);
  const [doomed, setDoomed] = useState<ProblemSummary>();
  const [news, setNews] = useState("");
  const problems = list.data?.pages.flatMap((page) => page.problems) ?? [];
  const showMore = () => list.fetchNextPage({ cancelRefetch: false });

  const deleted = ({ id, text }: ProblemSummary) => {
    keepDraft(id, "");
    setNews(`Deleted: ${text}`);
    heading.current?.focus({ preventScroll: true });
  };

  return (
    <Page title="Past problems">
      <Row className="pt-8 pb-6 sm:pt-11">
        <h1
          ref={heading}
          tabIndex={-1}
          className="font-medium font-serif text-3xl tracking-tight sm:text-4xl"
        >
          Past problems
        </h1>
        <p aria-live="polite" className="sr-only">
          {news}
        </p>
      </Row>
      {list.isPending && <Waiting>Finding your problems…</Waiting>}
      {list.isSuccess && problems.length === 0 && !list.hasNextPage && <Empty />}
      {problems.length > 0 && (
        <ul className="border-rule border-t">
          {problems.map((problem) => (
            <Entry key={problem.id} problem={problem} onDelete={() => setDoomed(problem)} />
          ))}
        </ul>
      )}
      <Row className="pt-5">
        {list.isError && (
          <Failure
            message={`Your problems could not be loaded. ${list.error.message}`}
            onRetry={list.isFetchNextPageError ? showMore : () => list.refetch()}
          />
        )}
        {list.hasNextPage && !list.isError && (
          <button type="button" className="button" aria-disabled={list.isFetchingNextPage} onClick={showMore}>
            Show older problems
          </button>
        )}
      </Row>
      {doomed && (
        <ConfirmDelete
          problem={doomed}
          onDeleted={() => deleted(doomed)}
          onClose={() => setDoomed(undefined)}
        />
      )}
    </Page>
  );
}

function Empty() {
  return (
    <Row>
      <p className="font-serif text-xl">A clean page, so far.</p>
      <p className="mt-2 text-lg text-pencil">
        Each problem that you start is kept here, with all your working.
      </p>
      <Link to="/solve" className="button button-primary mt-6">
        Solve a problem
      </Link>
    </Row>
  );
}
