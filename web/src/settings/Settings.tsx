import { Route, Routes, useParams } from "react-router";
import { api } from "../api/client";
import { change, useRead } from "../api/queries";
import type { Schemas } from "../api/types";

import { Check, Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Loaded } from "../ui/Loaded";
import { Section, Sheet, Tabs } from "../ui/Sheet";
import { Model } from "./Model";
import { Prompt } from "./Prompt";
import { Prompts } from "./Prompts";
import { Python } from "./Python";
import { Teachers } from "./Teachers";
import { Use } from "./Use";
import { Voice } from "./Voice";

const tabs: Record<string, string> = {
  "/settings": "Model",
  "/settings/teachers": "Teachers",
  "/settings/access": "Access and data",
  "/settings/prompts": "Prompts",
  "/settings/python": "Python",
};

export function Settings() {
  const tab = tabs[`/settings/${useParams()["*"]?.split("/")[0]}`] ?? "Model";
  return (
    <Sheet title={`${tab} · Settings`} heading="Settings">
      <Tabs label="Settings" to={tabs} />
      <Routes>
        <Route path="teachers" element={<Teachers />} />
        <Route path="access" element={<Access />} />
        <Route path="prompts" element={<Prompts />} />
        <Route path="prompts/:name" element={<Prompt />} />
        <Route path="python" element={<Python />} />
        <Route
          path="*"
          element={
            <>
              <Model />
              <Voice />
              <Use />
            </>
          }
        />
      </Routes>
    </Sheet>
  );
}

function Access() {
  const query = useRead(["policy"], () => api.GET("/api/v1/settings/policy"));
  const save = (body: Schemas["Policy"]) => change(api.PUT("/api/v1/settings/policy", { body }));

  const keep = async (policy: Schemas["Policy"], value: Values) => {
    if (Number(value("days")) > 0 && value("sure") !== "on")
      throw new Error("Tick the box to say that older work may be deleted.");
    await save({ ...policy, keep_days: Number(value("days")) });
  };

  return (
    <Loaded query={query}>
      {(policy) => (
        <>
          <Section title="Who may use Meno" note="Class codes, cards and invitations work either way.">
            <Form
              action="Save"
              done="Saved."
              send={(value) =>
                save({ ...policy, guests: value("guests") === "on", sign_up: value("sign_up") === "on" })
              }
            >
              <Check
                name="guests"
                label="Guests"
                help="Anyone who can reach Meno may use it with no account."
                defaultChecked={policy.guests}
              />
              <Check
                name="sign_up"
                label="Open sign-up"
                help="Anyone may make a learner’s account."
                defaultChecked={policy.sign_up}
              />
            </Form>
          </Section>
          <Section
            title="How long data is kept"
            note="Problems, chats, photos, quizzes and rooms are deleted once they are this old. So are learners in no class who have been away as long. Open safety alerts stay."
          >
            <Form action="Set it" done="Saved." send={(value) => keep(policy, value)}>
              <Field
                name="days"
                label="Days"
                help="Leave it empty to keep everything."
                type="number"
                min={1}
                max={36500}
                defaultValue={policy.keep_days || ""}
                className="max-w-40"
              />
              <Check
                name="sure"
                label="I understand that older work will be deleted for good, within the hour"
              />
            </Form>
          </Section>
        </>
      )}
    </Loaded>
  );
}
