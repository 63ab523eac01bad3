import { Link, useSearchParams } from "react-router";
import { api } from "../api/client";
import { useSkills } from "../api/practice";
import { usePages } from "../api/queries";
import { Item, Paged } from "../ui/Loaded";
import { Buttons, Section } from "../ui/Sheet";
import { difficulties, otherCategories } from "../ui/SkillOptions";
import { useClass } from "./context";
import { Filter, Filters } from "./Filters";
import { Help } from "./Help";
import { MoreAbout } from "./MoreAbout";
import { RecordLine } from "./RecordLine";

const shows = {
  "": "Everything",
  unfinished: "Unfinished",
  stuck: "Stuck",
  solved: "Solved",
  not_understood: "Solved but not understood",
  low_confidence: "Low confidence",
  flagged: "Flagged",
};

export function Records() {
  const { id, base } = useClass();
  const [search] = useSearchParams();
  const filter = Object.fromEntries(search);
  const categories = Object.fromEntries(
    useSkills().data?.categories.map((category) => [category.id, category.name]) ?? [],
  );
  const query = usePages(["records", id, filter], (cursor) =>
    api.GET("/api/v1/classes/{id}/records", { params: { path: { id }, query: { ...filter, cursor } } }),
  );

  return (
    <>
      <div className="grid grid-cols-1 gap-4">
        <Filters days="0">
          <Filter name="show" label="Show" of={shows} />
          <Filter name="category" label="Category" of={{ "": "Any", ...categories, ...otherCategories }} />
          <Filter name="difficulty" label="Difficulty" of={{ "": "Any", ...difficulties }} />
        </Filters>
        <MoreAbout learner={filter.learner} here="records" />
        {search.size > 0 && (
          <p>
            {filter.mistake && `Only those with the mistake “${filter.mistake.replaceAll("-", " ")}”. `}
            <Link to={`${base}/records`} className="link">
              Clear the filters
            </Link>
          </p>
        )}
        <Paged
          query={query}
          empty={search.size > 0 ? "No problems match." : "Nobody has started a problem yet."}
        >
          {({ records }) =>
            records.map((record) => (
              <Item key={record.id} buttons={record.needs_help && <Help record={record} />}>
                <p className="font-semibold">{record.learner}</p>
                <RecordLine record={record} />
              </Item>
            ))
          }
        </Paged>
      </div>
      <Section
        title="Export"
        note="Results have names, and follow the filters above. The training set is for research: every problem, with no names and no text."
      >
        <Buttons>
          <a href={`/api/v1/classes/${id}/results.csv?${search}`} download className="button">
            Results (CSV)
          </a>
          <a href={`/api/v1/classes/${id}/training.jsonl`} download className="button">
            Training set (JSONL)
          </a>
        </Buttons>
      </Section>
    </>
  );
}
