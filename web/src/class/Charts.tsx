import { Link, useSearchParams } from "react-router";
import { api } from "../api/client";
import { useRead } from "../api/queries";
import type { Schemas } from "../api/types";
import { Bars } from "../ui/Bars";
import { Empty, Loaded } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Section } from "../ui/Sheet";
import { useClass } from "./context";
import { Filters } from "./Filters";
import { MoreAbout } from "./MoreAbout";

type Bar = Schemas["ChartBar"];

export function Charts() {
  const { id, base, words } = useClass();
  const [search] = useSearchParams();
  const scope = { days: search.get("days") ?? "30", learner: search.get("learner") ?? "" };
  const query = useRead(["charts", id, scope], () =>
    api.GET("/api/v1/classes/{id}/charts", {
      params: {
        path: { id },
        query: { ...scope, days: Number(scope.days), utc_offset: -new Date().getTimezoneOffset() },
      },
    }),
  );
  const records = (filter: Record<string, string>) =>
    `${base}/records?${new URLSearchParams({ ...scope, ...filter })}`;

  const chart = (title: string, bars: Bar[], { filter, note }: { filter?: string; note?: string }) => {
    const most = Math.max(1, ...bars.map(({ count }) => count));
    return (
      <Section title={title} note={note}>
        <Bars
          bars={bars.map(({ id, label, count }) => ({
            label,
            figure: String(count),
            share: count / most,
            to: filter && records({ [filter]: id }),
          }))}
        />
      </Section>
    );
  };

  return (
    <>
      <div className="grid grid-cols-1 gap-4">
        <Filters days="30" />
        <MoreAbout learner={scope.learner} here="charts" />
      </div>
      <Loaded query={query}>
        {(c) =>
          c.problems === 0 ? (
            <Empty>No problems were worked on in that time.</Empty>
          ) : (
            <>
              <div className="grid gap-3 sm:grid-cols-3">
                <Total count={c.problems} label="Problems" to={records({})} />
                <Total count={c.solved} label="Solved" to={records({ show: "solved" })} />
                <Total
                  count={c.not_understood}
                  label="Solved but not understood"
                  to={records({ show: "not_understood" })}
                />
              </div>
              <Section
                title="Commonest mistakes"
                note={c.mistakes.length === 0 && "No known mistake has been made."}
              >
                <Bars
                  bars={c.mistakes.map((m) => ({
                    label: m.label,
                    figure: `${counted(m.learners, words.learner, words.learners)}, ${counted(m.count, "time")}`,
                    share: m.learners / (c.mistakes[0]?.learners ?? 1),
                    to: records({ mistake: m.id }),
                  }))}
                />
              </Section>
              {c.days.length > 1 && <Days days={c.days} />}
              <div className="grid gap-x-10 gap-y-8 sm:grid-cols-2">
                {chart("Categories", c.categories, { filter: "category" })}
                {chart("Difficulty", c.difficulty, { filter: "difficulty" })}
                {chart("Strongest hint", c.hints, { note: "The most help that each problem needed." })}
                {chart("Confidence", c.confidence, { note: "How sure Meno is that they understood." })}
                {chart("Quizzes", c.quiz, { note: "Questions on the method, after solving." })}
                {chart("On their own", c.transfer, { note: "A similar problem, tried with no help." })}
              </div>
            </>
          )
        }
      </Loaded>
    </>
  );
}

function Total({ count, label, to }: { count: number; label: string; to: string }) {
  return (
    <Link to={to} className="card hover:border-accent max-sm:flex max-sm:items-baseline max-sm:gap-3">
      <span className="block font-medium font-serif text-3xl text-accent">{count.toLocaleString()}</span>{" "}
      {label}
    </Link>
  );
}

function Days({ days }: { days: Bar[] }) {
  const most = Math.max(1, ...days.map(({ count }) => count));
  return (
    <Section title="Problems by day">
      <div>
        <ul className="flex h-28 items-end gap-0.5 border-edge border-b">
          {days.map(({ id, label, count }) => (
            <li
              key={id}
              title={`${label}: ${count}`}
              className="relative grow rounded-t bg-accent"
              style={{ height: `${(count / most) * 100}%` }}
            >
              <span className="sr-only">
                {label}: {count}
              </span>
            </li>
          ))}
        </ul>
        <p className="mt-1 flex justify-between text-pencil text-sm">
          <span>{days[0]?.label}</span>
          <span>At most {most} in a day</span>
          <span>Today</span>
        </p>
      </div>
    </Section>
  );
}
