import { useState } from "react";
import { Link } from "react-router";
import { Action } from "../../ui/form/Action";
import { Icon } from "../../ui/Icon";
import { Buttons, Section } from "../../ui/Sheet";
import { type Book, type BookSection, pageAt } from "../api";
import { Ask, useStartChat } from "../chat/Ask";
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
  if (editing) return <OutlineEditor book={book} onDone={() => setEditing(false)} />;
  return (
    <>
      <Ask document={book.id} />
      <Section title="Contents" note={book.outline_source && origins[book.outline_source]}>
        <Branches book={book.id} sections={book.outline} open={book.outline.length <= 8} />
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
    </>
  );
}

function Branches({ book, sections, open }: { book: string; sections: BookSection[]; open?: boolean }) {
  return (
    <ul>
      {sections.map((section) => (
        <Branch key={section.id} book={book} section={section} open={open} />
      ))}
    </ul>
  );
}

function Branch({ book, section, open: startsOpen }: { book: string; section: BookSection; open?: boolean }) {
  const { id, title, page, last_page: last, label, children, answers } = section;
  const [open, setOpen] = useState(Boolean(startsOpen));
  const start = useStartChat();
  const printed = Number(label || page);
  const span = last === page || !printed ? label || page : `${printed}–${printed + last - page}`;
  return (
    <li>
      <div className="flex flex-wrap items-center gap-x-2 border-rule border-b py-1">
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
        <Link
          to={pageAt(book, page)}
          className="wrap-anywhere min-w-0 grow basis-20 py-2 font-serif hover:text-accent hover:underline"
        >
          {title} <span className="whitespace-nowrap font-sans text-pencil text-sm">p. {span}</span>
        </Link>
        {!answers && (
          <Action label={`Study ${title}`} run={() => start({ document: book, section: id })}>
            Study
          </Action>
        )}
      </div>
      {open && children.length > 0 && (
        <div className="pl-3 sm:pl-9">
          <Branches book={book} sections={children} />
        </div>
      )}
    </li>
  );
}
