import { Link } from "react-router";
import { answer, api } from "../api/client";
import { byId, change } from "../api/queries";
import { type Account, changePerson, teaches, useStatus } from "../api/session";
import { Action } from "../ui/form/Action";
import { AgeAndGrade } from "../ui/form/AgeAndGrade";
import { Check, Field, Options, Select } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Item, List } from "../ui/Loaded";
import { Buttons, Section, Sheet } from "../ui/Sheet";
import { AccessTokens } from "./AccessTokens";
import { Devices, WaysIn } from "./WaysIn";

export function Profile() {
  const status = useStatus();
  const account = status?.account;
  if (!account) return null;
  const isGuest = account.role === "guest";

  return (
    <Sheet title="Your profile">
      {isGuest && (
        <Section
          title="You are a guest"
          note="Your work is tied to this browser. With an account or a class, you keep all of it on any device."
        >
          <Buttons>
            {status.ways.sign_up && (
              <Link to="/sign-up" className="button button-primary">
                Make an account
              </Link>
            )}
            <Link to="/join" className="button">
              Join a class
            </Link>
          </Buttons>
        </Section>
      )}
      <About account={account} mail={status.ways.mail} />
      {account.role === "learner" && <Classes account={account} />}
      {!isGuest && <WaysIn account={account} mail={status.ways.mail} />}
      {!isGuest && <Devices />}
      <AccessTokens />
      <Section title="Your data" note={account.role !== "owner" && status.who_can_read}>
        <Buttons>
          <a href="/api/v1/me/data" download className="button">
            Download all my data
          </a>
          <Action
            className="text-wrong"
            ask={deletion(account)}
            run={() => answer(api.DELETE("/api/v1/me")).then(() => changePerson("/"))}
          >
            Delete my account
          </Action>
        </Buttons>
      </Section>
    </Sheet>
  );
}

function deletion({ role, classes }: Account) {
  const children = classes.some(({ kind }) => kind === "home")
    ? " Your children’s profiles and chats are not deleted: to delete those too, remove each child under Family first."
    : "";
  const more = {
    guest: "",
    learner: "",
    teacher: ` Your ${children ? "family passes" : "classes pass"} to Meno’s owner.`,
    owner: " Meno will have no owner until its next start prints a link. Classes are kept.",
  };
  return {
    title: "Delete your account?",
    text: `All your problems, chats and photos go with it, and cannot be brought back.${more[role]}${teaches({ role }) ? children : ""}`,
    action: "Delete everything",
  };
}

function About({ account, mail }: { account: Account; mail: boolean }) {
  const offersMail = teaches(account) && mail;
  const send = (value: Values) => {
    const body = {
      name: value("name") || undefined,
      age: Number(value("age")),
      grade: Number(value("grade")),
      theme: (value("theme") || undefined) as Account["theme"] | undefined,
      alert_mail: offersMail ? value("alerts") === "on" : undefined,
    };
    return change(api.PATCH("/api/v1/me", { body }));
  };

  return (
    <Section
      title="About you"
      note={
        !teaches(account) && "Your age or grade tells the AI model, if there is one, how simply to speak."
      }
    >
      <Form action="Save" send={send} done="Saved.">
        <Field
          name="name"
          label="Name"
          defaultValue={account.name}
          maxLength={80}
          autoComplete="name"
          required={account.name !== ""}
        />
        {!teaches(account) && <AgeAndGrade {...account} />}
        {account.role !== "guest" && (
          <Select key={account.theme} name="theme" label="Theme" defaultValue={account.theme}>
            <Options of={{ system: "Like this device", light: "Light", dark: "Dark" }} />
          </Select>
        )}
        {offersMail && (
          <Check
            name="alerts"
            label="Email me about safety alerts"
            help={!account.email_verified && "This needs a confirmed address."}
            defaultChecked={account.alert_mail}
          />
        )}
      </Form>
    </Section>
  );
}

function Classes({ account }: { account: Account }) {
  return (
    <Section title="Your classes">
      <List empty="You are not in a class.">
        {account.classes.map(({ id, name, managed }) => (
          <Item
            key={id}
            buttons={
              !managed && (
                <Action
                  label={`Leave ${name}`}
                  ask={{
                    title: `Leave ${name}?`,
                    text: "You keep your work, and its teacher stops seeing it.",
                    action: "Leave",
                  }}
                  run={() => change(api.DELETE("/api/v1/me/classes/{id}", byId(id)))}
                >
                  Leave
                </Action>
              )
            }
          >
            {name}
          </Item>
        ))}
      </List>
      <Link to="/join" className="button justify-self-start">
        Join a class
      </Link>
    </Section>
  );
}
