import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { useNavigate, useParams } from "react-router";
import { answer, api } from "../api/client";
import { change } from "../api/queries";
import type { Schemas } from "../api/types";
import { Failure } from "../ui/Failure";
import { Action } from "../ui/form/Action";
import { Area } from "../ui/form/Field";
import { Form } from "../ui/form/Form";
import { Loaded } from "../ui/Loaded";
import { Buttons, Section } from "../ui/Sheet";
import { PromptReference } from "./PromptReference";

type Props = { prompt: Schemas["PromptDetail"] };

const route = "/api/v1/settings/prompts/{name}";
const byName = (name: string) => ({ params: { path: { name } } });

export function Prompt() {
  const { name = "" } = useParams();
  const query = useQuery({
    queryKey: ["prompt", name],
    queryFn: () => answer(api.GET(route, byName(name))),
    // The editor starts from the first text that it sees, which must not be an old one.
    gcTime: 0,
  });

  return (
    <Loaded query={query}>
      {(prompt) => (
        <Section title={prompt.title} note={prompt.description}>
          {prompt.toolset ? <Editor key={name} prompt={prompt} /> : <Retired prompt={prompt} />}
        </Section>
      )}
    </Loaded>
  );
}

function Editor({ prompt }: Props) {
  const [text, setText] = useState(prompt.override ?? prompt.built_in);
  const [resets, setResets] = useState(0);
  const area = useRef<HTMLTextAreaElement>(null);

  const save = () =>
    change(api.PUT(route, { ...byName(prompt.name), body: { text } })).catch((error: Error) => {
      const line = /^Line (\d+):/.exec(error.message)?.[1];
      if (line && area.current) selectLine(area.current, Number(line));
      throw error;
    });
  const reset = async () => {
    await change(api.DELETE(route, byName(prompt.name)));
    setText(prompt.built_in);
    setResets(resets + 1);
  };
  const ask = { title: "Reset this prompt?", text: "Your text is deleted.", action: "Reset it" };

  return (
    <>
      {prompt.unusable ? (
        <Failure
          message={`This version of Meno cannot use your text, so the built-in one is in use. ${prompt.unusable}`}
        />
      ) : (
        <p role="status">{prompt.overridden ? "Your text is in use." : "The built-in text is in use."}</p>
      )}
      <div className="grid grid-cols-1 items-start gap-6 lg:grid-cols-2">
        <div className="grid grid-cols-1 gap-4">
          <Form key={resets} action="Save" done="Saved." send={save}>
            <Area
              ref={area}
              label="Your text"
              rows={20}
              spellCheck={false}
              value={text}
              onChange={({ target }) => setText(target.value)}
            />
          </Form>
          {prompt.overridden && (
            <Buttons>
              <Action ask={ask} run={reset}>
                Reset to the built-in text
              </Action>
            </Buttons>
          )}
        </div>
        <PromptReference prompt={prompt} />
      </div>
    </>
  );
}

/** A box that wraps its text has no line numbers, so the line is shown by selecting it. */
function selectLine(area: HTMLTextAreaElement, line: number) {
  const lines = area.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  area.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  area.focus();
}

function Retired({ prompt }: Props) {
  const navigate = useNavigate();
  const remove = async () => {
    await answer(api.DELETE(route, byName(prompt.name)));
    await navigate("/settings/prompts");
  };

  return (
    <>
      <p>{prompt.unusable} Your text for it is kept until you delete it.</p>
      <pre className="card wrap-anywhere whitespace-pre-wrap text-sm">{prompt.override}</pre>
      <Buttons>
        <Action
          ask={{ title: "Delete your text?", text: "No copy is kept.", action: "Delete it" }}
          run={remove}
        >
          Delete your text
        </Action>
      </Buttons>
    </>
  );
}
