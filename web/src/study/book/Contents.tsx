import { useState } from "react";
import { Link } from "react-router";
import { Failure } from "../../ui/Failure";
import { Action } from "../../ui/form/Action";
import { Icon } from "../../ui/Icon";
import { Loaded } from "../../ui/Loaded";
import { Badge, Buttons, Section } from "../../ui/Sheet";
import { type Book, type BookSection, pageAt } from "../api";
import { Ask } from "../chat/Ask";
import { useStartChat } from "../chat/start";
import { Concepts } from "./Concepts";
import { LearningBar, type SectionProgress, useBar, useMark } from "./LearningBar";
import { OutlineEditor } from "./OutlineEditor";

const origins = {
  bookmarks: "From the file’s bookmarks.",
  contents: "From its contents page.",
  headings: "From its headings.",
  model: "Worked out by an AI model.",
  pages: "It has no headings, so it goes by pages.",
  edited: "Edited by hand.",
};

export function Contents({ book }: { book: Book }) {
  const [editing, setEditing] = useState(false);
  const bar = useBar(book.id);
  if (editing) return <OutlineEditor book={book} onDone={() => setEditing(false)} />;
  const progress = new Map(bar.data?.sections.map((section) => [section.id, section]));
  return (
    <>
      <Ask document={book.id} />
      <Section
        title="Contents"
        note={`${origins[book.outline_source ?? "headings"]} Tick what you have learned. “Plan” marks a section for later.`}
      >
        <Loaded query={bar}>{(shown) => <LearningBar bar={shown} />}</Loaded>
        <Branches
          book={book.id}
          sections={book.outline}
          progress={progress}
          open={book.outline.length <= 8}
        />
        <Buttons>
          <Link to={`/study/lessons?document=${book.id}`} className="button">
            Make a lesson from it
          </Link>
          {book.origin === "own" && (
            <button type="button" className="button" onClick={() => setEditing(true)}>
              Edit the outline
            </button>
          )}
        </Buttons>
      </Section>
      <Concepts id={book.id} />
    </>
  );
}

type Shared = { book: string; progress: Map<string, SectionProgress>; open?: boolean };

function Branches({ sections, ...shared }: Shared & { sections: BookSection[] }) {
  return (
    <ul>
      {sections.map((section) => (
        <Branch key={section.id} section={section} {...shared} />
      ))}
    </ul>
  );
}

function Branch({ book, section, progress, open: startsOpen }: Shared & { section: BookSection }) {
  const { id, title, page, last_page: last, label, children, answers } = section;
  const [open, setOpen] = useState(Boolean(startsOpen));
  const start = useStartChat();
  const mark = useMark(book);
  const own = progress.get(id);
  const [wanted, setWanted] = useState<SectionProgress["status"]>();
  const status = wanted ?? own?.status;
  const toggle = (to: "learned" | "planned") => {
    const next = status === to ? "none" : to;
    setWanted(next);
    mark.mutate({ section: id, status: next }, { onSettled: () => setWanted(undefined) });
  };
  const printed = Number(label || page);
  const span = last === page || !printed ? label || page : `${printed}–${printed + last - page}`;
  return (
    <li>
      <div className="flex flex-wrap items-center gap-x-2 border-rule border-b py-1">
        {own && !answers && (
          <label className="flex min-h-touch cursor-pointer items-center pr-1">
            <input
              type="checkbox"
              aria-label={`Learned: ${title}`}
              className="size-6 accent-correct"
              checked={status === "learned"}
              onChange={() => toggle("learned")}
            />
          </label>
        )}
        {children.length > 0 && (
          <button
            type="button"
            aria-label={`Parts of ${title}`}
            aria-expanded={open}
            className="button button-quiet -ml-2"
            onClick={() => setOpen(!open)}
          >
            <Icon name="more" className={`size-3.5 ${open ? "rotate-90" : ""}`} />
          </button>
        )}
        <p className="wrap-anywhere min-w-0 grow basis-32 py-2">
          <Link to={pageAt(book, page)} className="font-serif hover:text-accent hover:underline">
            {title} <span className="whitespace-nowrap font-sans text-pencil text-sm">p. {span}</span>
          </Link>{" "}
          {status === "current" && <Badge tone="accent">Current</Badge>}{" "}
          {own && own.confusions > 0 && <Badge tone="gold">Confused ×{own.confusions}</Badge>}
        </p>
        <div className="ml-auto flex flex-wrap items-center justify-end gap-x-2">
          {own && !answers && status !== "learned" && (
            <button
              type="button"
              aria-label={`${status === "planned" ? "Planned" : "Plan"}: ${title}`}
              aria-pressed={status === "planned"}
              className="button button-quiet px-2 aria-pressed:bg-accent-wash aria-pressed:text-accent"
              onClick={() => toggle("planned")}
            >
              {status === "planned" ? "Planned" : "Plan"}
            </button>
          )}
          {!answers && (
            <Action label={`Study ${title}`} run={() => start({ document: book, section: id })}>
              Study
            </Action>
          )}
        </div>
        {mark.error && <Failure className="w-full" message={mark.error.message} />}
      </div>
      {open && children.length > 0 && (
        <div className="pl-3 sm:pl-9">
          <Branches book={book} sections={children} progress={progress} />
        </div>
      )}
    </li>
  );
}
