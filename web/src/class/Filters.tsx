import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { Options, Select } from "../ui/form/Field";
import { useClass, useLearners } from "./context";

/** A menu whose choice is kept in the address, so that it can be reloaded and linked to. */
export function Filter({
  name,
  label,
  usual = "",
  of,
}: {
  name: string;
  label: string;
  usual?: string;
  of: Record<string, string>;
}) {
  const [search, setSearch] = useSearchParams();
  const choose = (value: string) => {
    const next = new URLSearchParams(search);
    if (value === usual) next.delete(name);
    else next.set(name, value);
    setSearch(next, { replace: true });
  };
  return (
    <Select label={label} value={search.get(name) ?? usual} onChange={({ target }) => choose(target.value)}>
      <Options of={of} />
    </Select>
  );
}

/** Whose problems, and from when. */
export function Filters({ days, children }: { days: string; children?: ReactNode }) {
  const { words } = useClass();
  const learners = useLearners().data?.learners ?? [];
  return (
    <div className="grid grid-cols-1 gap-3 text-sm sm:grid-cols-3">
      <Filter
        name="learner"
        label="Who"
        of={{
          "": `All ${words.learners}`,
          ...Object.fromEntries(learners.map(({ id, name }) => [id, name])),
        }}
      />
      <Filter
        name="days"
        label="When"
        usual={days}
        of={{ 0: "All time", 1: "Last 24 hours", 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days" }}
      />
      {children}
    </div>
  );
}
