// biome-ignore-all lint/suspicious/noArrayIndexKey: a point has no identity but its place
import { Link } from "react-router";
import { api } from "../../api/client";
import { byId, change } from "../../api/queries";
import { Empty, Loaded } from "../../ui/Loaded";
import { Buttons, Section } from "../../ui/Sheet";
import { Listen } from "../../voice/Listen";
import { type Book, pageAt, sources, useMade } from "../api";
import { citation, Prose, Runs } from "../Prose";
import { Maker } from "./Maker";

export function Summary({ book: { id } }: { book: Book }) {
  const query = useMade(
    ["summary", id],
    () => api.GET("/api/v1/documents/{id}/summary", byId(id)),
    ({ status }) => status === "working",
  );
  const make = (use_model: boolean) =>
    change(api.POST("/api/v1/documents/{id}/summary", { ...byId(id), body: { use_model } }));
  return (
    <Loaded query={query}>
      {({ overview, points, text, ...progress }) => {
        const byModel = points.some(({ source }) => source === "model");
        return (
          <>
            {overview.length > 0 && (
              <Section title="In short" note={sources.model}>
                <Prose blocks={overview} />
              </Section>
            )}
            {points.length > 0 && (
              <Section
                title="Key points"
                note={
                  byModel ? sources.model : `${sources.built_in}: these are the document’s own sentences.`
                }
              >
                <ul className="wrap-anywhere list-disc space-y-2 pl-6 font-serif text-[1.0625rem]/relaxed marker:text-pencil">
                  {points.map(({ runs, page, label, source }, index) => (
                    <li key={index}>
                      <Runs runs={runs} />{" "}
                      {page > 0 && (
                        <Link to={pageAt(id, page)} className={citation}>
                          p. {label || page}
                        </Link>
                      )}
                      {byModel && source === "built_in" && (
                        <span className="font-sans text-pencil text-xs"> Built in</span>
                      )}
                    </li>
                  ))}
                </ul>
                <Buttons>
                  <Listen text={text.slice(0, 60_000)} />
                </Buttons>
              </Section>
            )}
            {points.length === 0 && progress.status !== "working" && !progress.note && (
              <Empty>
                {progress.status === "none"
                  ? "A summary gives the key points of the whole document, each with its page."
                  : "Meno found no whole sentences to pick from."}
              </Empty>
            )}
            <Maker what="a summary" progress={progress} make={make} />
          </>
        );
      }}
    </Loaded>
  );
}
