import { useState } from "react";
import { api } from "../api/client";
import { byId, change, useRead } from "../api/queries";
import { Opener } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { Check, Field, Options, Select } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Item, List, Loaded } from "../ui/Loaded";
import { Section } from "../ui/Sheet";
import { day } from "../ui/time";
import { Configuration } from "./Configuration";

const scopes = {
  solve: "Solve: maths problems",
  study: "Study: documents, lessons and quizzes",
  memory: "Memory: Today and the map",
  grade: "Grade: marked papers",
  teach: "Teach: Python exercises",
  class: "Class: set work, and what a teacher sees",
};

export function AccessTokens() {
  const query = useRead(["access tokens"], () => api.GET("/api/v1/me/tokens"));
  return (
    <Section
      title="Connect an assistant"
      note="You don’t need this to use Meno. An access token is a password that lets another AI app work in Meno as you, if that app supports MCP. Whatever it reads goes to whoever runs it."
    >
      <Loaded query={query}>
        {({ tokens }) => (
          <List>
            {tokens.map(({ id, name, scopes, used_at, expires_at }) => (
              <Item
                key={id}
                buttons={
                  <Action
                    label={`Revoke ${name}`}
                    ask={{ title: `Revoke “${name}”?`, text: "It stops working at once.", action: "Revoke" }}
                    run={() => change(api.DELETE("/api/v1/me/tokens/{id}", byId(id)))}
                  >
                    Revoke
                  </Action>
                }
              >
                <p className="font-semibold">{name}</p>
                <p className="text-pencil text-sm">
                  {scopes.join(", ")} · {used_at ? `last used ${day(used_at)}` : "never used"} · ends{" "}
                  {day(expires_at)}
                </p>
              </Item>
            ))}
          </List>
        )}
      </Loaded>
      <Opener name="Make an access token" title="A new access token" className="justify-self-start" wide>
        {(close) => <NewToken close={close} />}
      </Opener>
    </Section>
  );
}

function NewToken({ close }: { close: () => void }) {
  const [token, setToken] = useState<string>();
  const make = async (value: Values) => {
    const body = {
      name: value("name"),
      days: Number(value("days")),
      scopes: Object.keys(scopes)
        .filter((scope) => value(scope))
        .map((scope) => (value("read") ? `${scope}:read` : scope)),
    };
    setToken((await change(api.POST("/api/v1/me/tokens", { body }))).token);
  };
  const leave = (
    <button type="button" className="button justify-self-start" onClick={close}>
      {token ? "Done" : "Cancel"}
    </button>
  );

  if (token) return <Configuration token={token}>{leave}</Configuration>;
  return (
    <Form action="Make the token" send={make} beside={leave}>
      <Field name="name" label="What it is for" defaultValue="My assistant" maxLength={80} required />
      <fieldset>
        <legend className="font-semibold">What it may use</legend>
        {Object.entries(scopes).map(([scope, label], index) => (
          <Check key={scope} name={scope} label={label} defaultChecked={index < 3} />
        ))}
      </fieldset>
      <Check name="read" label="Only to read, and change nothing" />
      <Select name="days" label="It lasts for" defaultValue="90">
        <Options of={{ 7: "A week", 90: "Three months", 366: "A year" }} />
      </Select>
    </Form>
  );
}
