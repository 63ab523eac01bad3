import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api } from "../../api/client";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { valuesOf } from "../../ui/form/Form";
import { useShownValue } from "../../ui/form/useShownValue";
import { Icon } from "../../ui/Icon";
import { Empty, Loaded } from "../../ui/Loaded";
import { Buttons } from "../../ui/Sheet";
import { Listen } from "../../voice/Listen";
import type { Book } from "../api";
import { Prose } from "../Prose";

type Props = { book: Book; page: number; highlight?: string; turn: (page: number) => void };

const getPage = (id: string, page: number, query: { highlight?: string; printed?: boolean }) =>
  answer(api.GET("/api/v1/documents/{id}/pages/{page}", { params: { path: { id, page }, query } }));

/** One page: its picture if it has one, and its text. */
export function Reader({ book, page, highlight, turn }: Props) {
  const query = useQuery({
    queryKey: ["page", book.id, page, highlight],
    queryFn: () => getPage(book.id, page, { highlight }),
  });
  const [asText, setAsText] = useState(Boolean(highlight));
  const [trouble, setTrouble] = useState<string>();
  const [undrawn, setUndrawn] = useState<number>();
  const shown = query.data;
  const number = shown?.label || page;
  const field = useShownValue(number);
  const go = (to: number) => {
    setTrouble(undefined);
    if (to >= 1 && to <= book.pages_done) turn(to);
  };
  const goToPrinted = (printed: number) =>
    getPage(book.id, printed, { printed: true }).then(
      (found) => go(found.number),
      (error: Error) => setTrouble(error.message),
    );

  return (
    <section aria-label={`Page ${number} of ${book.title}`} className="grid grid-cols-1 content-start gap-3">
      <Buttons>
        <button
          type="button"
          aria-label="Previous page"
          aria-disabled={page <= 1}
          className="button px-0"
          onClick={() => go(page - 1)}
        >
          <Icon name="left" />
        </button>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            void goToPrinted(Number(valuesOf(event.currentTarget)("page")));
          }}
        >
          <input
            ref={field}
            name="page"
            aria-label="Page"
            required
            pattern="0*[1-9]\d*"
            inputMode="numeric"
            className="field mt-0 w-16 text-center"
          />
        </form>
        <button
          type="button"
          aria-label="Next page"
          aria-disabled={page >= book.pages_done}
          className="button px-0"
          onClick={() => go(page + 1)}
        >
          <Icon name="right" />
        </button>
        <span className="mr-auto text-pencil text-sm">
          {page} of {book.pages}
        </span>
        {shown?.text && <Listen key={page} quiet text={shown.text.slice(0, 60_000)} />}
        {shown?.has_image && (
          <Action run={async () => setAsText(!asText)}>{asText ? "Show the page" : "Show as text"}</Action>
        )}
      </Buttons>
      {trouble && <Failure message={trouble} />}
      <Loaded query={query}>
        {({ has_image, blocks, source }) =>
          has_image && !asText && undrawn !== page ? (
            <img
              key={page}
              src={`/api/v1/documents/${book.id}/pages/${page}/image`}
              alt={`Page ${number}. “Show as text” gives its words.`}
              className="min-h-64 w-full rounded-lg border border-rule bg-[white]"
              onError={() => setUndrawn(page)}
            />
          ) : (
            <div className="rounded-lg border border-rule bg-card p-4 sm:p-6">
              {undrawn === page && (
                <Failure
                  className="mb-3"
                  message="This page could not be drawn."
                  onRetry={() => setUndrawn(undefined)}
                />
              )}
              {blocks.length > 0 ? (
                <Prose blocks={blocks} level={2} />
              ) : (
                <Empty>No text has been read from this page.</Empty>
              )}
              {source === "model" && (
                <p className="mt-3 text-pencil text-xs">Read from a picture by an AI model</p>
              )}
            </div>
          )
        }
      </Loaded>
    </section>
  );
}
