import { Link, useSearchParams } from "react-router";
import { api } from "../api/client";
import { useRead } from "../api/queries";
import { Care } from "../ui/Care";
import { Field } from "../ui/form/Field";
import { Form } from "../ui/form/Form";
import { useShownValue } from "../ui/form/useShownValue";
import { Item, List, Loaded } from "../ui/Loaded";
import { pageAt } from "./api";
import { Prose } from "./Prose";

/** Searches one document, or with none the whole library. */
export function Search({ document }: { document?: string }) {
  const [params, setParams] = useSearchParams();
  const q = params.get("q")?.trim() ?? "";
  const field = useShownValue(q);
  return (
    <>
      <Form action="Search" send={async (value) => setParams({ q: value("q") })}>
        <Field ref={field} type="search" name="q" label="Words, or a question" required />
      </Form>
      {q && <Results key={q} q={q} document={document} />}
    </>
  );
}

function Results({ q, document }: { q: string; document?: string }) {
  const found = useRead(["search", q, document], () =>
    api.GET("/api/v1/search", { params: { query: { q, document } } }),
  );
  return (
    <Loaded query={found}>
      {({ passages, care, by_meaning }) =>
        care ? (
          <Care text={care} />
        ) : (
          <section>
            <h2 className="mb-2 text-pencil text-sm">
              {by_meaning ? "Found by words and by meaning" : "Found by the built-in search"}
            </h2>
            <List empty="Nothing matches. Try other words.">
              {passages.map(({ document, title, page, label, number, blocks = [] }) => (
                <Item key={`${document} ${number}`}>
                  <Link
                    to={`${pageAt(document, page)}?q=${encodeURIComponent(q.slice(0, 400))}`}
                    className="link"
                  >
                    {title}, page {label || page}
                  </Link>
                  <Prose blocks={blocks} />
                </Item>
              ))}
            </List>
          </section>
        )
      }
    </Loaded>
  );
}
