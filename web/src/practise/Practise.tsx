import { Link, useParams, useSearchParams } from "react-router";
import { useSkills } from "../api/practice";
import type { SkillCategory } from "../api/types";
import { NotFound } from "../shell/NotFound";
import { Failure } from "../ui/Failure";
import { Icon } from "../ui/Icon";
import { Page } from "../ui/Page";
import { Row } from "../ui/Row";
import { Waiting } from "../ui/Waiting";
import { findSkills } from "./find";
import { SkillList } from "./SkillList";

/** The graph of skills: its categories, one category's skills, or those that match a search. */
export function Practise() {
  const { category: id } = useParams();
  const [search, setSearch] = useSearchParams();
  const { data, error, isPending, refetch } = useSkills();
  const categories = data?.categories ?? [];
  const category = categories.find((each) => each.id === id);
  const query = search.get("q") ?? "";
  if (data && id && !category) return <NotFound />;

  const title = category?.name ?? "Practise a skill";
  const listed = category?.skills ?? (query.trim() ? findSkills(categories, query) : undefined);
  return (
    <Page title={title}>
      <Row className="pt-8 pb-6 sm:pt-11">
        <h1 className="font-medium font-serif text-3xl tracking-tight sm:text-4xl">{title}</h1>
        {id ? (
          <Link to="/practise" className="link mt-1 inline-flex min-h-touch items-center gap-1">
            <Icon name="left" className="size-4" /> All skills
          </Link>
        ) : (
          <input
            type="search"
            aria-label="Find a skill"
            placeholder="Find a skill, such as fractions"
            defaultValue={query}
            className="mt-5 min-h-touch w-full rounded-xl border border-edge bg-card px-4 py-2 text-lg placeholder:text-pencil"
            onChange={(event) => setSearch({ q: event.target.value }, { replace: true })}
          />
        )}
      </Row>
      {isPending && <Waiting>Finding the skills…</Waiting>}
      {error && (
        <Row>
          <Failure message={`The skills could not be loaded. ${error.message}`} onRetry={() => refetch()} />
        </Row>
      )}
      {data &&
        (listed ? <SkillList skills={listed} graph={categories} /> : <Shelves categories={categories} />)}
    </Page>
  );
}

function Shelves({ categories }: { categories: SkillCategory[] }) {
  return (
    <Row>
      <ul className="grid gap-2.5 min-[30rem]:grid-cols-2 md:grid-cols-3">
        {categories.map(({ id, name, skills }) => (
          <li key={id}>
            <Link
              to={`/practise/${id}`}
              className="flex size-full flex-col justify-between gap-1 rounded-xl border border-rule bg-card px-4 py-3 hover:border-accent hover:shadow-card motion-safe:transition motion-safe:hover:-translate-y-0.5"
            >
              <span className="font-serif text-lg/snug">{name}</span>{" "}
              <span className="caption text-accent">
                {skills.length} {skills.length === 1 ? "skill" : "skills"}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </Row>
  );
}
