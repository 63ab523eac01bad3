import { useState } from "react";
import { Link } from "react-router";
import { api, asForm } from "../api/client";
import { change, usePages } from "../api/queries";
import { useStatus } from "../api/session";
import { Failure } from "../ui/Failure";
import { Item, Paged } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Badge, Section } from "../ui/Sheet";
import { bookAt, type Spine, useBook } from "./api";

export const useShelf = () =>
  usePages(["documents"], (cursor) => api.GET("/api/v1/documents", { params: { query: { cursor } } }));

const kinds = ".pdf,.docx,.pptx,.epub,.md,.markdown,.txt,.heic,image/*";

/** Sends files one after another. One that is refused does not hold up the rest. */
function useUploads() {
  const limit = useStatus()?.limits.document_mb ?? Number.POSITIVE_INFINITY;
  const [news, setNews] = useState("");
  const [failures, setFailures] = useState<string[]>([]);
  const [fresh, setFresh] = useState<string[]>([]);

  const send = async (files: File[]) => {
    const said: string[] = [];
    setFailures([]);
    for (const [index, file] of files.entries()) {
      setNews(`Sending ${file.name}${files.length > 1 ? ` (${index + 1} of ${files.length})` : ""}…`);
      try {
        if (file.size > limit * 2 ** 20) throw new Error(`That file is over the limit of ${limit} MB.`);
        const book = await change(api.POST("/api/v1/documents", asForm(file)));
        said.push(
          book.duplicate ? `You already have ${file.name}, as “${book.title}”.` : `Added ${file.name}.`,
        );
        setFresh((ids) => [...ids, book.id]);
      } catch (error) {
        setFailures((all) => [...all, `${file.name}: ${(error as Error).message}`]);
      }
    }
    setNews(said.join(" "));
  };
  return { send, news, failures, fresh };
}

export function Shelf() {
  const { send, news, failures, fresh } = useUploads();
  return (
    <Section title="Your books and notes">
      {/* The input covers the box, so that a file can be dropped anywhere on it. */}
      <label className="relative grid justify-items-center gap-2 rounded-xl border border-edge border-dashed p-5 text-center outline-accent hover:bg-accent-wash has-focus-visible:outline-2">
        <input
          type="file"
          multiple
          accept={kinds}
          aria-label="Add files"
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onChange={({ target }) => {
            void send([...(target.files ?? [])]);
            target.value = "";
          }}
        />
        <span className="button button-primary">Add files</span>
        <span className="text-pencil text-sm">
          PDF, Word, PowerPoint, EPUB, Markdown, text, or photos of pages
        </span>
      </label>
      <p role="status" className="wrap-anywhere empty:hidden">
        {news}
      </p>
      {failures.map((failure) => (
        <Failure key={failure} message={failure} />
      ))}
      <Paged query={useShelf()} empty="Nothing here yet.">
        {({ documents }) =>
          documents.map((spine) => {
            const Shown = spine.status === "processing" || fresh.includes(spine.id) ? Followed : Entry;
            return <Shown key={spine.id} spine={spine} />;
          })
        }
      </Paged>
    </Section>
  );
}

function Followed({ spine }: { spine: Spine }) {
  const book = useBook(spine.id).data;
  return <Entry spine={book ?? spine} unread={book?.unread.length} offers />;
}

const origins = { own: "", class: "From your class", built_in: "Comes with Meno" };

function Entry({ spine, offers, unread = 0 }: { spine: Spine; offers?: boolean; unread?: number }) {
  const { id, title, status, pages, origin } = spine;
  const buttons =
    offers &&
    status === "ready" &&
    unread < pages &&
    Object.entries({ summary: "Summary", cards: "Flashcards and quiz" }).map(([tab, name]) => (
      <Link
        key={tab}
        to={`${bookAt(id)}/${tab}`}
        state="make"
        aria-label={`${name}: ${title}`}
        className="button"
      >
        {name}
      </Link>
    ));
  return (
    <Item buttons={buttons}>
      <Link to={bookAt(id)} className="link mr-2 font-serif text-lg">
        {title}
      </Link>
      {origins[origin] && <Badge>{origins[origin]}</Badge>}
      {status === "failed" && <p className="text-wrong">{spine.error}</p>}
      {status === "processing" && <Reading {...spine} />}
      {status === "ready" && (
        <p className="text-pencil text-sm">
          {counted(pages, "page")}
          {unread > 0 && `, of which ${unread} could not be read yet. Open it to see why.`}
        </p>
      )}
    </Item>
  );
}

export function Reading({ pages, pages_done: done }: Spine) {
  return (
    <label className="block text-pencil text-sm">
      {done < pages ? `Reading: ${done} of ${pages} pages can be searched already` : "Reading…"}
      <progress max={pages || 1} value={done < pages ? done : undefined} />
    </label>
  );
}
