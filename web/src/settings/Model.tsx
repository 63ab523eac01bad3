import { useEffect, useRef, useState } from "react";
import { answer, api } from "../api/client";
import { change, useRead } from "../api/queries";
import type { Schemas } from "../api/types";
import { Action } from "../ui/form/Action";
import { Field, Select } from "../ui/form/Field";
import { Form } from "../ui/form/Form";
import { Item, List, Loaded } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Badge, Buttons, Section } from "../ui/Sheet";

type Current = Schemas["ModelSettings"];

const names: Record<string, string> = {
  anthropic: "Anthropic",
  gemini: "Google Gemini",
  llamacpp: "llama.cpp",
  lmstudio: "LM Studio",
  ollama: "Ollama",
  openai: "OpenAI",
  openrouter: "OpenRouter",
  vllm: "vLLM",
};

const healths = { ok: ["right", "Works"], warning: ["gold", "Slow"], failed: ["wrong", "Failed"] } as const;

export function Model() {
  const query = useRead(["model"], () => api.GET("/api/v1/settings/model"));
  const [forgotten, setForgotten] = useState(0);
  const forget = () => change(api.DELETE("/api/v1/settings/model")).then(() => setForgotten(forgotten + 1));

  return (
    <Loaded query={query}>
      {(current) => (
        <Section
          title="Connect an AI model"
          note="With one, Meno takes word problems, proofs and photos. What learners write goes to its provider, without their names."
        >
          <p className="card wrap-anywhere" role="status">
            {current.model
              ? `Meno is set to use ${current.model}, at ${current.url}.`
              : "No model is connected, so the built-in tutor does everything."}
            {current.model &&
              current.source === "server" &&
              " It comes from the settings that Meno was started with."}
          </p>
          <Connection key={forgotten} current={current} />
          {current.source === "page" && (
            <Buttons>
              <Action
                ask={{
                  title: "Forget this model?",
                  text: "Its key is deleted, and Meno goes back to the settings that it was started with.",
                  action: "Forget it",
                }}
                run={forget}
              >
                Forget this model
              </Action>
            </Buttons>
          )}
        </Section>
      )}
    </Loaded>
  );
}

function Connection({ current }: { current: Current }) {
  const { provider, url, model, fallback, vision } = current;
  const [choice, setChoice] = useState({ provider, url, model, fallback, vision, key: "" });
  const [models, setModels] = useState<string[]>([]);
  const [findings, setFindings] = useState<Schemas["ModelFinding"][]>([]);
  const [testing, setTesting] = useState(false);
  const keepsKey = current.has_key && choice.url.replace(/\/+$/, "") === url;
  const bind = (name: keyof typeof choice) => ({
    value: choice[name],
    onChange: ({ target }: { target: { value: string } }) => setChoice({ ...choice, [name]: target.value }),
    autoComplete: "off",
    spellCheck: false,
  });

  // The results come below the button, which is often the last thing in view.
  const results = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (testing || findings.length > 0) results.current?.scrollIntoView({ block: "nearest" });
  }, [testing, findings]);

  const pick = (id: string) => {
    setChoice({
      provider: id,
      url: current.presets.find((preset) => preset.id === id)?.url ?? "",
      model: "",
      fallback: "",
      vision: "",
      key: "",
    });
    setModels([]);
    setFindings([]);
  };
  const list = async () =>
    setModels((await answer(api.POST("/api/v1/settings/model/names", { body: choice }))).models);
  const test = async () => {
    setFindings([]);
    setTesting(true);
    const tested = answer(api.POST("/api/v1/settings/model/tests", { body: choice }));
    setFindings((await tested.finally(() => setTesting(false))).findings);
  };
  const connect = async () => {
    await change(api.PUT("/api/v1/settings/model", { body: choice }));
    setChoice({ ...choice, key: "" });
    await test();
  };

  return (
    <>
      <Form action="Connect" send={connect} beside={<Action run={test}>Test without connecting</Action>}>
        <Select
          label="Provider"
          help="Choose one, and its address is filled in."
          value={choice.provider}
          onChange={({ target }) => pick(target.value)}
        >
          <option value="">Any OpenAI-compatible server</option>
          {current.presets.map(({ id }) => (
            <option key={id} value={id}>
              {names[id] ?? id}
            </option>
          ))}
        </Select>
        <Field label="Address" help="It usually ends in /v1." type="url" required {...bind("url")} />
        <Field
          label="Key"
          help={
            keepsKey
              ? "A key is saved, and is never shown. Leave this empty to keep it."
              : `${current.has_key ? "The saved key is cleared when the address changes. " : ""}This is the API key from your account with the provider. A server of your own may need none.`
          }
          type="password"
          {...bind("key")}
          autoComplete="new-password"
        />
        <Buttons>
          <Action
            run={list}
            done={`${counted(models.length, "model")} found. The boxes below now suggest them.`}
          >
            List the provider’s models
          </Action>
        </Buttons>
        <datalist id="models">
          {models.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
        <Field
          label="Model"
          help="With a hosted provider or Ollama, leave these three empty and Meno chooses. Any other server needs a model’s name."
          list="models"
          {...bind("model")}
        />
        <div className="grid gap-4 sm:grid-cols-2">
          <Field
            label="Model for photos"
            help="Reads handwriting and scans."
            list="models"
            {...bind("vision")}
          />
          <Field
            label="Fallback model"
            help="Used when the first one fails."
            list="models"
            {...bind("fallback")}
          />
        </div>
      </Form>
      <div ref={results} aria-live="polite" className="grid scroll-mb-4 grid-cols-1 gap-3">
        {testing && (
          <p className="text-pencil">
            Testing the model. One on your own computer may take a minute to load…
          </p>
        )}
        {findings.some(({ health }) => health === "failed") && (
          <p className="font-semibold text-wrong">
            The test failed. Where the model cannot answer, the built-in tutor carries on.
          </p>
        )}
        <List>
          {findings.map(({ part, model, health, detail, fix }) => (
            <Item key={part} buttons={<Badge tone={healths[health][0]}>{healths[health][1]}</Badge>}>
              <p className="font-semibold">
                {model} <span className="font-normal text-pencil">({part})</span>
              </p>
              <p>
                {detail} {fix}
              </p>
            </Item>
          ))}
        </List>
      </div>
    </>
  );
}
