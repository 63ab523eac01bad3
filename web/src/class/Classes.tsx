import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { api } from "../api/client";
import { change, useRead } from "../api/queries";
import { useStatus } from "../api/session";
import { Check, Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Item, List, Loaded } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Badge, Section, Sheet } from "../ui/Sheet";
import { wordings } from "./context";

export function Classes() {
  const query = useRead(["classes"], () => api.GET("/api/v1/classes"));
  const status = useStatus();
  const own = query.data?.classes.filter(({ sample }) => !sample) ?? [];
  const atHome = own.length > 0 && own.every(({ kind }) => kind === "home");

  return (
    <Sheet title={atHome ? "Your family" : "Your classes"}>
      <Loaded query={query}>
        {({ classes }) => (
          <>
            <List>
              {classes.map(({ id, name, kind, learners, sample, archived }) => (
                <Item
                  key={id}
                  buttons={
                    (archived && <Badge>Archived</Badge>) || (sample && <Badge tone="gold">Sample</Badge>)
                  }
                >
                  <Link to={`/classes/${id}`} className="link font-serif text-xl">
                    {name}
                  </Link>
                  <p className="text-pencil">
                    {counted(learners, wordings[kind].learner, wordings[kind].learners)}
                  </p>
                </Item>
              ))}
            </List>
            <NewClass first={own.length === 0} />
          </>
        )}
      </Loaded>
      {status?.account?.role === "owner" && !status.model && (
        <p className="text-pencil">
          Meno works as it is. For word problems and photos too,{" "}
          <Link to="/settings" className="link">
            connect an AI model
          </Link>
          .
        </p>
      )}
    </Sheet>
  );
}

function NewClass({ first }: { first: boolean }) {
  const navigate = useNavigate();
  const [kind, setKind] = useState<"school" | "home">("school");
  const { group } = wordings[kind];

  const send = async (value: Values) => {
    const { id } = await change(api.POST("/api/v1/classes", { body: { name: value("name"), kind } }));
    navigate(`/classes/${id}/learners`);
  };

  return (
    <Section title={first ? "Where will you use Meno?" : "Add another"}>
      <Form action={`Create the ${group}`} send={send}>
        <fieldset className="flex flex-wrap gap-x-8">
          <legend className="sr-only">Where</legend>
          <Check
            type="radio"
            name="kind"
            label="At school, with a class"
            checked={kind === "school"}
            onChange={() => setKind("school")}
          />
          <Check
            type="radio"
            name="kind"
            label="At home, with my children"
            checked={kind === "home"}
            onChange={() => setKind("home")}
          />
        </fieldset>
        <Field
          key={kind}
          name="name"
          label={`Name of the ${group}`}
          defaultValue={kind === "home" ? "Our family" : ""}
          maxLength={80}
          autoComplete="off"
          required
        />
      </Form>
    </Section>
  );
}
