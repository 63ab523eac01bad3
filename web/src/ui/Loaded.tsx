import type { InfiniteData, UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { ApiError } from "../api/client";
import { Failure } from "./Failure";

type Query<Data> = { data: Data | undefined; error: Error | null; refetch?: () => unknown };

/** Shows a query's data, or else that it is on its way, or why it did not come. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}) {
  const { data, error, refetch } = query;
  return (
    <>
      {error &&
        (error instanceof ApiError && error.status === 404 ? (
          <Missing message={error.message} />
        ) : (
          <Failure message={error.message} onRetry={refetch && (() => refetch())} />
        ))}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <p role="status" className="animate-late font-serif text-lg text-pencil italic">
          Loading…
        </p>
      )}
    </>
  );
}

const places = [
  ["/study", "Study"],
  ["/grade", "Grade"],
];

/** Trying again cannot bring back what has gone, so this leads to the front of its place. */
function Missing({ message }: { message: string }) {
  const { pathname } = useLocation();
  const [front, name] = places.find(([front]) => pathname.startsWith(`${front}/`)) ?? [];
  return (
    <Failure message={message}>
      {front && (
        <Link to={front} className="button">
          Back to {name}
        </Link>
      )}
    </Failure>
  );
}

export function Empty({ children }: { children: ReactNode }) {
  return <p className="rounded-xl border border-edge border-dashed p-4 text-pencil">{children}</p>;
}

/** Ruled rows, or what to say when there are none. */
export function List({ empty, children }: { empty?: ReactNode; children: ReactNode[] }) {
  if (children.length === 0) return empty ? <Empty>{empty}</Empty> : null;
  return <ul className="divide-y divide-rule border-rule border-y">{children}</ul>;
}

/** A row of a list, with its buttons at the end. */
export function Item({ buttons, children }: { buttons?: ReactNode; children: ReactNode }) {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 py-3">
      <div className="wrap-anywhere min-w-0 grow basis-48">{children}</div>
      {buttons && <div className="flex flex-wrap items-center gap-2">{buttons}</div>}
    </li>
  );
}

type PagedProps<Page> = {
  query: UseInfiniteQueryResult<InfiniteData<Page>>;
  empty: ReactNode;
  children: (page: Page) => ReactNode[];
};

/** A list that comes a page at a time. */
export function Paged<Page>({ query, empty, children }: PagedProps<Page>) {
  return (
    <>
      <Loaded query={query}>{({ pages }) => <List empty={empty}>{pages.flatMap(children)}</List>}</Loaded>
      {query.hasNextPage && (
        <button
          type="button"
          className="button justify-self-start"
          aria-disabled={query.isFetchingNextPage}
          onClick={() => query.fetchNextPage({ cancelRefetch: false })}
        >
          Show more
        </button>
      )}
    </>
  );
}
