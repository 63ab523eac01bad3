import { Link } from "react-router";
import { answer, api } from "../api/client";
import { keepOnDevice } from "../api/deviceStore";
import { byId, change } from "../api/queries";
import { signOut } from "../api/session";
import type { Schemas } from "../api/types";
import { when } from "../past/when";
import { keepProfiles } from "../signin/profiles";
import { Card } from "../ui/Card";
import { Cancel, Opener } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { AgeAndGrade } from "../ui/form/AgeAndGrade";
import { Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Item, List, Loaded } from "../ui/Loaded";
import { Print } from "../ui/Print";
import { Buttons, Section } from "../ui/Sheet";
import { useClass, useLearners } from "./context";
import { Learner, particulars } from "./Learner";
import { OnlyHere } from "./OnlyHere";

function describe({ age, grade, managed, seen_at }: Schemas["ClassMember"]): string {
  const seen = seen_at ? `last here ${when(new Date(seen_at), new Date())}` : "has not signed in yet";
  return [age > 0 && `age ${age}`, grade > 0 && `grade ${grade}`, !managed && "own account", seen]
    .filter(Boolean)
    .join(" · ");
}

export function Learners() {
  const { base, words, archived, sample } = useClass();
  const query = useLearners();
  return (
    <>
      {!archived && !sample && <Adding />}
      <Section title={words.Learners}>
        <Loaded query={query}>
          {({ learners }) => (
            <>
              {!archived && learners.some(({ managed }) => managed) && <SigningIn />}
              <List empty={`No ${words.learners} yet.`}>
                {learners.map((learner) => (
                  <Item
                    key={learner.id}
                    buttons={
                      <Opener name="Edit" label={`Edit ${learner.name}`} title={learner.name}>
                        {(close) => <Learner learner={learner} close={close} />}
                      </Opener>
                    }
                  >
                    <Link to={`${base}/records?learner=${learner.id}`} className="link text-lg">
                      {learner.name}
                    </Link>
                    <p className="text-pencil text-sm">
                      {sample ? "a script, not a real learner" : describe(learner)}
                    </p>
                  </Item>
                ))}
              </List>
            </>
          )}
        </Loaded>
      </Section>
    </>
  );
}

function Adding() {
  const { id, base, words, kind, joinable, poster } = useClass();
  const add = (value: Values) =>
    change(api.POST("/api/v1/classes/{id}/learners", { ...byId(id), body: particulars(value) }));

  return (
    <Section
      title={`Add ${words.learners}`}
      note={
        joinable ? (
          <>
            They need no email address. They can also join by themselves with the code{" "}
            <b className="whitespace-nowrap text-ink">{poster.code}</b>.
          </>
        ) : (
          "They need no email address."
        )
      }
    >
      <Buttons>
        {kind === "school" && (
          <Link to={`${base}/learners/import`} className="button button-primary">
            Import a list
          </Link>
        )}
        <Opener
          name={`Add a ${words.learner}`}
          className={kind === "home" ? "button-primary" : ""}
          title={`Add a ${words.learner}`}
        >
          {(close) => (
            <Form action="Add" send={(value) => add(value).then(close)} beside={<Cancel onClick={close} />}>
              <Field name="name" label="Name" maxLength={80} autoComplete="off" required />
              <AgeAndGrade />
            </Form>
          )}
        </Opener>
        {joinable && (
          <Opener name="Show the code" title={`Join this ${words.group}`} wide>
            {(close) => (
              <div className="grid grid-cols-1 gap-3">
                <OnlyHere address={poster.address}>This code works</OnlyHere>
                <Card card={poster} large />
                <Buttons>
                  <Print />
                  <Cancel onClick={close}>Close</Cancel>
                </Buttons>
              </div>
            )}
          </Opener>
        )}
      </Buttons>
    </Section>
  );
}

function SigningIn() {
  const { id, base, kind } = useClass();
  const handOver = async () => {
    keepProfiles((await answer(api.POST("/api/v1/classes/{id}/cards", { ...byId(id), body: {} }))).cards);
    keepOnDevice("shared", "yes");
    await signOut();
  };
  const ask = {
    title: "Hand this device over?",
    text: "You will be signed out. From then on, each child signs in here by tapping their name.",
    action: "Hand it over",
    harmless: true,
  };
  return (
    <Buttons>
      {kind === "home" && (
        <Action className="button-primary" ask={ask} run={handOver}>
          Hand this device to the children
        </Action>
      )}
      <Link to={`${base}/learners/cards`} className="button">
        {kind === "home" ? "Codes for other devices" : "Print join cards"}
      </Link>
    </Buttons>
  );
}
