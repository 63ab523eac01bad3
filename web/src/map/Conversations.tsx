// biome-ignore-all lint/suspicious/noArrayIndexKey: an event has no identity but its place
import { useState } from "react";
import { api } from "../api/client";
import { change, usePages, useRead } from "../api/queries";
import type { Schemas } from "../api/types";
import { Cancel, Opener } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { Item, Loaded, Paged } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Buttons, Section } from "../ui/Sheet";
import { moment } from "../ui/time";

type Subtopic = Pick<Schemas["MemoryRemembered"], "document" | "section">;

const kept = "Your chats and your map stay as they are.";

/** What the tutor remembers of earlier chats, to be read and erased. */
export function Conversations() {
  const query = usePages(["subtopics"], (cursor) =>
    api.GET("/api/v1/memory", { params: { query: { cursor } } }),
  );
  return (
    <Section
      title="What Meno remembers of your chats"
      note="When you come back to a section, the AI model is given a summary of what was said there. No other learner’s tutor gets it, and no teacher’s screen shows it."
    >
      <Paged query={query} empty="Nothing is remembered. Ask about a book in Study, and it will show here.">
        {({ subtopics }) =>
          subtopics.map(({ document, section, title, section_title: name, events, updated_at: at }) => (
            <Item
              key={document + section}
              buttons={
                <>
                  <Opener name="Read" label={`Read: ${name}`} title={name} wide>
                    {(close) => <Reading subtopic={{ document, section }} close={close} />}
                  </Opener>
                  <Action
                    label={`Erase: ${name}`}
                    ask={{ title: `Erase the memory of “${name}”?`, text: kept, action: "Erase" }}
                    run={() =>
                      change(
                        api.DELETE("/api/v1/memory/subtopic", { params: { query: { document, section } } }),
                      )
                    }
                  >
                    Erase
                  </Action>
                </>
              }
            >
              <p className="font-serif text-lg">{name}</p>
              <p className="text-pencil text-sm">
                {title} · {counted(events, "line")} · {moment(at)}
              </p>
            </Item>
          ))
        }
      </Paged>
      {query.data?.pages[0]?.subtopics[0] && (
        <Buttons>
          <Action
            ask={{ title: "Erase all of this memory?", text: kept, action: "Erase" }}
            run={() => change(api.DELETE("/api/v1/memory"))}
          >
            Erase it all
          </Action>
        </Buttons>
      )}
    </Section>
  );
}

function Reading({ subtopic, close }: { subtopic: Subtopic; close: () => void }) {
  const [whole, setWhole] = useState(false);
  return (
    <div className="grid grid-cols-1 gap-4">
      <Buttons>
        <Cancel onClick={() => setWhole(!whole)}>{whole ? "Show the summary" : "Show every word"}</Cancel>
        <Cancel onClick={close}>Close</Cancel>
      </Buttons>
      {whole ? <Log subtopic={subtopic} /> : <Summary subtopic={subtopic} />}
    </div>
  );
}

function Summary({ subtopic }: { subtopic: Subtopic }) {
  const query = useRead(["subtopic", subtopic], () =>
    api.GET("/api/v1/memory/subtopic", { params: { query: subtopic } }),
  );
  return (
    <Loaded query={query}>
      {({ summary }) => <p className="wrap-anywhere whitespace-pre-line font-serif">{summary}</p>}
    </Loaded>
  );
}

const speakers = { learner: "You", tutor: "Meno", note: "A note" };

function Log({ subtopic }: { subtopic: Subtopic }) {
  const query = usePages(["subtopic log", subtopic], (cursor) =>
    api.GET("/api/v1/memory/subtopic/events", { params: { query: { ...subtopic, cursor } } }),
  );
  return (
    <>
      <p className="text-pencil">The newest comes first.</p>
      <Paged query={query} empty="Nothing is remembered.">
        {({ events, next_cursor: page }) =>
          [...events].reverse().map(({ role, text, at }, index) => (
            <Item key={`${page} ${index}`}>
              <p className="text-pencil text-sm">
                {speakers[role]} · {moment(at)}
              </p>
              <p className="whitespace-pre-line font-serif">{text}</p>
            </Item>
          ))
        }
      </Paged>
    </>
  );
}
