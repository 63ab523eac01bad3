import { Link } from "react-router";
import type { Schemas } from "../api/types";

/** What stands beside the editor: the built-in text, and what a text may use. */
export function PromptReference({ prompt }: { prompt: Schemas["PromptDetail"] }) {
  return (
    <div className="grid grid-cols-1 gap-4">
      <Text title="The built-in text">{prompt.built_in}</Text>
      {prompt.variables.length + prompt.fragments.length > 0 && (
        <section>
          <h3 className="font-semibold">What your text can use</h3>
          <dl className="wrap-anywhere text-sm">
            {prompt.variables.map(({ name, description, required }) => (
              <div key={name} className="mt-2">
                <dt className="font-mono">{`{{.${name}}}`}</dt>
                <dd className="text-pencil">
                  {description} {!required && "It may be empty."}
                </dd>
              </div>
            ))}
            {prompt.fragments.map((name) => (
              <div key={name} className="mt-2">
                <dt className="font-mono">{`{{template "${name}" .}}`}</dt>
                <dd className="text-pencil">
                  The text of{" "}
                  <Link to={`/settings/prompts/${name}`} className="link">
                    {name}
                  </Link>
                  .
                </dd>
              </div>
            ))}
          </dl>
        </section>
      )}
      {prompt.material && <Text title="What Meno always adds after it">{prompt.material}</Text>}
    </div>
  );
}

function Text({ title, children }: { title: string; children: string }) {
  return (
    <section>
      <h3 className="font-semibold">{title}</h3>
      <pre className="card wrap-anywhere mt-1 whitespace-pre-wrap text-sm">{children}</pre>
    </section>
  );
}
