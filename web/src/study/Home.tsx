import type { ReactNode } from "react";
import { Link, Navigate, useParams } from "react-router";
import { api } from "../api/client";
import { byId, change, usePages } from "../api/queries";
import { Action } from "../ui/form/Action";
import { Item, Paged } from "../ui/Loaded";
import { Section, Sheet, Tabs } from "../ui/Sheet";
import { moment } from "../ui/time";
import { Ask } from "./chat/Ask";
import { modes, NewLesson } from "./lesson/NewLesson";
import { Search } from "./Search";
import { Shelf } from "./Shelf";

const screens: Record<string, [name: string, screen: ReactNode]> = {
  "": ["Library", <Library key="" />],
  search: ["Search", <Search key="" />],
  lessons: ["Lessons", <Lessons key="" />],
  chats: ["Chats", <Chats key="" />],
  quizzes: ["Quizzes", <Quizzes key="" />],
};
const tabs = Object.fromEntries(
  Object.entries(screens).map(([tab, [name]]) => [tab ? `/study/${tab}` : "/study", name]),
);

export function Home() {
  const shown = screens[useParams().tab ?? ""];
  if (!Array.isArray(shown)) return <Navigate to="/study" replace />;
  return (
    <Sheet title={`${shown[0]} · Study`} heading="Study">
      <Tabs label="Study" to={tabs} />
      {shown[1]}
    </Sheet>
  );
}

function Library() {
  return (
    <>
      <Section title="Ask your books" note="I’ll find the section, and show you the page.">
        <Ask />
      </Section>
      <Shelf />
    </>
  );
}

const from = (cursor?: string) => ({ params: { query: { cursor } } });

type EntryProps = { to: string; title: string; about: string; goes: string; remove: () => Promise<unknown> };

function Entry({ to, title, about, goes, remove }: EntryProps) {
  const ask = { title: `Delete “${title}”?`, text: `${goes} will go for good.`, action: "Delete" };
  return (
    <Item
      buttons={
        <Action label={`Delete: ${title}`} ask={ask} run={remove}>
          Delete
        </Action>
      }
    >
      <Link to={`/study/${to}`} className="link font-serif text-lg">
        {title}
      </Link>
      <p className="text-pencil text-sm">{about}</p>
    </Item>
  );
}

const unwritten: Record<string, string> = { failed: "Not written", waiting: "Waiting for your assistant" };

function Lessons() {
  const list = usePages(["lessons"], (cursor) => api.GET("/api/v1/lessons", from(cursor)));
  return (
    <>
      <Section title="A new lesson">
        <NewLesson />
      </Section>
      <Section title="Your lessons">
        <Paged query={list} empty="Each lesson that you ask for is kept here.">
          {({ lessons }) =>
            lessons.map(({ id, title, mode, status, created_at }) => (
              <Entry
                key={id}
                to={`lessons/${id}`}
                title={title}
                about={`${unwritten[status] ?? modes[mode][0]} · ${moment(created_at)}`}
                goes="The lesson and its quizzes"
                remove={() => change(api.DELETE("/api/v1/lessons/{id}", byId(id)))}
              />
            ))
          }
        </Paged>
      </Section>
    </>
  );
}

function Chats() {
  const list = usePages(["chats"], (cursor) => api.GET("/api/v1/chats", from(cursor)));
  return (
    <Paged query={list} empty="No chats yet. Ask a question in the Library, or choose a section of a book.">
      {({ chats }) =>
        chats.map(({ id, title, updated_at }) => (
          <Entry
            key={id}
            to={`chats/${id}`}
            title={title}
            about={moment(updated_at)}
            goes="The chat and all its messages"
            remove={() => change(api.DELETE("/api/v1/chats/{id}", byId(id)))}
          />
        ))
      }
    </Paged>
  );
}

function Quizzes() {
  const list = usePages(["quizzes"], (cursor) => api.GET("/api/v1/quizzes", from(cursor)));
  return (
    <Paged query={list} empty="No quizzes yet. Every lesson ends with one, and cards can be made into one.">
      {({ quizzes }) =>
        quizzes.map(({ id, title, right, answered, unmarked, total, created_at }) => (
          <Entry
            key={id}
            to={`quizzes/${id}`}
            title={title}
            about={`${answered < total ? `${answered} of ${total} answered` : `Report card: ${right} out of ${total - unmarked}`} · ${moment(created_at)}`}
            goes="The quiz and its report card"
            remove={() => change(api.DELETE("/api/v1/quizzes/{id}", byId(id)))}
          />
        ))
      }
    </Paged>
  );
}
