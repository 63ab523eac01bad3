import { Link, Navigate, useNavigate, useParams, useSearchParams } from "react-router";
import { api } from "../../api/client";
import { byId, change } from "../../api/queries";
import { useStatus } from "../../api/session";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { Loaded } from "../../ui/Loaded";
import { counted } from "../../ui/plural";
import { Buttons, Sheet, Tabs } from "../../ui/Sheet";
import { moment } from "../../ui/time";
import { type Book, bookAt, pageAt, ranges, useBook } from "../api";
import { Search } from "../Search";
import { Reading } from "../Shelf";
import { Contents } from "./Contents";
import { Flashcards } from "./Flashcards";
import { Manage } from "./Manage";
import { Reader } from "./Reader";
import { Summary } from "./Summary";

export function BookScreen() {
  const { id = "" } = useParams();
  const query = useBook(id);
  return (
    <Sheet title={query.data?.title ?? "Document"}>
      <Loaded query={query}>{(book) => <Opened book={book} />}</Loaded>
    </Sheet>
  );
}

function Opened({ book }: { book: Book }) {
  const { tab = "", page } = useParams();
  const highlight = useSearchParams()[0].get("q") ?? undefined;
  const navigate = useNavigate();
  const base = bookAt(book.id);
  if (book.status === "failed") {
    return (
      <>
        <Failure message={book.error ?? ""} />
        <Manage book={book} />
      </>
    );
  }

  const ready = book.status === "ready";
  const tabs = {
    [base]: "Contents",
    [`${base}/pages`]: "Pages",
    [`${base}/search`]: "Search",
    [`${base}/summary`]: "Summary",
    [`${base}/cards`]: "Cards",
    ...(book.origin === "own" && { [`${base}/manage`]: "Manage" }),
  };
  if (tab && !tabs[`${base}/${tab}`]) return <Navigate to={base} replace />;
  return (
    <>
      <Tabs label={book.title} to={tabs} />
      {!ready && <Reading {...book} />}
      {ready && ["", "pages"].includes(tab) && <Gaps book={book} />}
      {ready && tab === "" && <Contents book={book} />}
      {tab === "pages" && book.pages_done > 0 && (
        <Reader
          book={book}
          page={Number(page) || 1}
          highlight={highlight}
          turn={(to) => navigate(pageAt(book.id, to))}
        />
      )}
      {tab === "search" && <Search document={book.id} />}
      {ready && tab === "summary" && <Summary book={book} />}
      {ready && tab === "cards" && <Flashcards book={book} />}
      {tab === "manage" && <Manage book={book} />}
    </>
  );
}

const pagesOf = (pages: number[]) => `${pages.length === 1 ? "page" : "pages"} ${ranges(pages)}`;

/** The pages that have no text, and what can be done about them. */
function Gaps({ book }: { book: Book }) {
  const { unread, damaged, scanning, scan_note: note, paused_until: until } = book;
  const sees = useStatus()?.vision;
  if (unread.length + damaged.length === 0) return null;
  return (
    <div className="grid gap-2 rounded-xl bg-gold-wash p-4">
      {damaged.length > 0 && <p>The file is damaged at {pagesOf(damaged)}.</p>}
      {unread.length > 0 && (
        <p role="status">
          {scanning
            ? `The AI model is reading the scans: ${counted(unread.length, "page")} to go.`
            : `Meno could not read ${pagesOf(unread)}: there is only a picture, with no text.`}{" "}
          {note} {until && `It will carry on at ${moment(until)}.`}
        </p>
      )}
      {unread.length > 0 && !sees && (
        <p>
          Reading pictures needs an AI model that can see. Once there is one, come back here.{" "}
          <Link to="/model" className="link">
            How to connect one
          </Link>
        </p>
      )}
      {unread.length > 0 && sees && !scanning && book.origin === "own" && (
        <Buttons>
          <Action run={() => change(api.POST("/api/v1/documents/{id}/scans", byId(book.id)))}>
            Read with the AI model ({counted(unread.length, "call")})
          </Action>
        </Buttons>
      )}
    </div>
  );
}
