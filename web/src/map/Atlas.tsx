import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { useSearchParams } from "react-router";
import type { State } from "../api/memory";
import type { Schemas } from "../api/types";
import { Field, Select } from "../ui/form/Field";
import { Empty, Item, List } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Buttons } from "../ui/Sheet";
import { percent, StateBadge, states } from "../ui/State";
import { type Concept, choose } from "./choose";
import { Graph, Key } from "./Graph";

type Props = { map: Schemas["MemoryMap"]; panel: (concept: string, open: (id: string) => void) => ReactNode };

const columnWidth = 150;

function useWidth() {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(() => setWidth(ref.current?.clientWidth ?? 0));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}

/** A map of any size, a legible part at a time. What is shown is in the address. */
export function Atlas({ map, panel }: Props) {
  const [params, setParams] = useSearchParams();
  const [concept, group, state, around, view] = ["concept", "group", "state", "around", "view"].map(
    (name) => params.get(name) ?? "",
  );
  const [text, setText] = useState("");
  const [page, setPage] = useState(0);
  const [frame, width] = useWidth();
  const beside = useRef<HTMLElement>(null);
  const set = (changes: Record<string, string>) => {
    const next = Object.entries({ ...Object.fromEntries(params), ...changes }).filter(([, value]) => value);
    setParams(next, { replace: !changes.concept });
  };
  const narrow = (changes: Record<string, string>) => {
    setPage(0);
    set({ around: "", ...changes });
  };

  const columns = Math.min(5, Math.max(2, Math.floor(width / columnWidth)));
  const atOnce = view === "list" ? 50 : columns > 2 ? 6 * columns : 14;
  const all = useMemo(() => choose(map, { text, group, state, around }), [map, text, group, state, around]);
  const first = Math.min(page, Math.max(0, Math.ceil(all.length / atOnce) - 1)) * atOnce;
  const shown = useMemo(() => all.slice(first, first + atOnce), [all, first, atOnce]);
  const open = (id: string) => {
    if (shown.some((each) => each.id === id)) set({ concept: id });
    else narrow({ concept: id, around: id });
    beside.current?.focus();
  };
  // A link to one concept leads to its panel, which on a phone is below the whole graph.
  const [linked] = useState(concept !== "");
  const drawn = width > 0;
  useEffect(() => {
    if (linked && drawn) beside.current?.focus();
  }, [linked, drawn]);

  return (
    <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-[minmax(0,1fr)_20rem]">
      <div ref={frame} className="grid grid-cols-1 gap-3">
        <div className="grid grid-cols-1 gap-3 sm:grid-cols-2">
          <Field
            type="search"
            label="Find a concept"
            value={text}
            onChange={({ target }) => {
              setText(target.value);
              narrow({});
            }}
          />
          <Select
            label="Part of the map"
            value={group}
            onChange={({ target }) => narrow({ group: target.value })}
          >
            <option value="">Everything</option>
            <Groups groups={map.groups} />
          </Select>
        </div>
        <Tally
          concepts={map.concepts}
          chosen={state}
          pick={(to) => narrow({ state: to === state ? "" : to })}
        />
        <Buttons>
          <p role="status" className="grow text-pencil text-sm">
            {all.length > 0 && `${first + 1}–${first + shown.length} of ${counted(all.length, "concept")}`}
            {around && ` near ${all[0]?.name}`}. {map.drawing && "Meno is still looking for more."}
          </p>
          {around && <Small onClick={() => narrow({})}>Show everything</Small>}
          {concept && concept !== around && view !== "list" && (
            <Small onClick={() => narrow({ around: concept })}>Show its neighbours</Small>
          )}
          <Small onClick={() => narrow({ view: view === "list" ? "" : "list", around: around ?? "" })}>
            {view === "list" ? "Show as a graph" : "Show as a list"}
          </Small>
        </Buttons>
        {all.length === 0 && <Empty>No concept matches that.</Empty>}
        {view === "list" && <ConceptList concepts={shown} open={open} />}
        {view !== "list" && shown.length > 0 && width > 0 && (
          <>
            <Graph
              concepts={shown}
              relations={map.relations}
              {...{ width, columns, open }}
              chosen={concept}
            />
            <Key />
          </>
        )}
        <Buttons>
          {first > 0 && <Small onClick={() => setPage(first / atOnce - 1)}>Previous</Small>}
          {first + atOnce < all.length && (
            <Small onClick={() => setPage(first / atOnce + 1)}>More concepts</Small>
          )}
        </Buttons>
        {map.truncated && (
          <p className="text-pencil text-sm">
            There are more concepts than one map holds. Open a document to see all of its own.
          </p>
        )}
      </div>
      <section
        ref={beside}
        tabIndex={-1}
        aria-label="The chosen concept"
        className="card scroll-mt-14 lg:sticky lg:top-12 lg:max-h-[calc(100dvh-4rem)] lg:overflow-y-auto"
      >
        {concept ? (
          panel(concept, open)
        ) : (
          <p className="text-pencil">Choose a concept to see how well it is known, and why.</p>
        )}
      </section>
    </div>
  );
}

function Small({ onClick, children }: { onClick: () => void; children: string }) {
  return (
    <button type="button" className="button px-3 text-sm" onClick={onClick}>
      {children}
    </button>
  );
}

function Groups({ groups }: { groups: Schemas["MemoryGroup"][] }) {
  const books = new Map(groups.map((group) => [group.document ?? group.within, group.within]));
  return [...books].map(([key, title]) => (
    <optgroup key={key} label={title}>
      {groups
        .filter((group) => (group.document ?? group.within) === key)
        .map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
    </optgroup>
  ));
}

/** The key to the states, which also counts and filters them. */
function Tally({
  concepts,
  chosen,
  pick,
}: {
  concepts: Concept[];
  chosen?: string;
  pick: (state: State) => void;
}) {
  return (
    <div className="flex flex-wrap gap-x-1">
      {(Object.keys(states) as State[]).map((state) => (
        <button
          key={state}
          type="button"
          aria-pressed={state === chosen}
          className="flex min-h-touch cursor-pointer items-center gap-1.5 rounded-lg px-1.5 hover:bg-shade aria-pressed:ring-2 aria-pressed:ring-accent"
          onClick={() => pick(state)}
        >
          <StateBadge state={state} />{" "}
          {concepts.filter((each) => each.state === state).length.toLocaleString("en-GB")}
        </button>
      ))}
    </div>
  );
}

function ConceptList({ concepts, open }: { concepts: Concept[]; open: (id: string) => void }) {
  return (
    <List>
      {concepts.map(({ id, name, state, probability, self_reported: claimed }) => (
        <Item
          key={id}
          buttons={
            <>
              {state !== "new" && <span className="text-pencil text-sm">{percent(probability)}</span>}
              <StateBadge state={state} selfReported={claimed} />
            </>
          }
        >
          <button type="button" className="link cursor-pointer text-left" onClick={() => open(id)}>
            {name}
          </button>
        </Item>
      ))}
    </List>
  );
}
