import { Link, useNavigate } from "react-router";
import { answer, api } from "../api/client";
import { byId, change, useRead } from "../api/queries";
import { useStatus } from "../api/session";
import { Action } from "../ui/form/Action";
import { Check, Field, Select } from "../ui/form/Field";
import { Form } from "../ui/form/Form";
import { Item, List, Loaded } from "../ui/Loaded";
import { Buttons, Section } from "../ui/Sheet";
import { useClass } from "./context";

export function ClassSettings() {
  const { id, name, code, joinable, archived, sample, words } = useClass();
  const update = (body: { name?: string; joinable?: boolean; archived?: boolean; new_code?: boolean }) =>
    change(api.PATCH("/api/v1/classes/{id}", { ...byId(id), body }));

  return (
    <>
      <Section title={`This ${words.group}`}>
        <Form
          action="Save"
          done="Saved."
          send={(value) =>
            update({ name: value("name"), joinable: archived ? undefined : value("joinable") === "on" })
          }
        >
          <Field name="name" label="Name" defaultValue={name} maxLength={80} required />
          {!sample && !archived && (
            <Check
              name="joinable"
              label={`Anyone with the code ${code} can join`}
              help="Turn this off once everyone is in. Cards work either way."
              defaultChecked={joinable}
            />
          )}
        </Form>
        {joinable && !archived && (
          <Buttons>
            <Action
              ask={{
                title: "Change the code?",
                text: `${code} stops working. Whoever has joined stays in, and their cards still work.`,
                action: "Change it",
              }}
              run={() => update({ new_code: true })}
            >
              Change the code
            </Action>
          </Buttons>
        )}
      </Section>
      <Sharing />
      <Section
        title="Archive"
        note={`An archived ${words.group} keeps its records, and shows no later work or alerts. Its ${words.learners} keep their accounts.`}
      >
        <Buttons>
          <Action run={() => update({ archived: !archived })}>
            {archived ? "Bring it back" : `Archive this ${words.group}`}
          </Action>
        </Buttons>
      </Section>
    </>
  );
}

function Sharing() {
  const { id, teachers, words } = useClass();
  const account = useStatus()?.account;
  const me = account?.id;
  const navigate = useNavigate();
  const all = useRead(["teachers"], () => api.GET("/api/v1/teachers"));
  const route = "/api/v1/classes/{id}/teachers/{teacher}";
  const withTeacher = (teacher: string) => ({ params: { path: { id, teacher } } });

  const remove = (teacher: string) =>
    teacher === me
      ? answer(api.DELETE(route, withTeacher(teacher))).then(() => navigate("/classes"))
      : change(api.DELETE(route, withTeacher(teacher)));

  return (
    <Section title="Shared with" note={`Each ${words.teacher} here can do everything that you can.`}>
      <List>
        {teachers.map((teacher) => (
          <Item
            key={teacher.id}
            buttons={
              teachers.length > 1 && (
                <Action
                  ask={{
                    title: teacher.id === me ? `Leave this ${words.group}?` : `Remove ${teacher.name}?`,
                    text: `Only another of its ${words.teacher}s can undo this.`,
                    action: "Yes",
                  }}
                  run={() => remove(teacher.id)}
                >
                  {teacher.id === me ? "Leave" : "Remove"}
                </Action>
              )
            }
          >
            {teacher.name} {teacher.id === me && <span className="text-pencil">(you)</span>}
          </Item>
        ))}
      </List>
      <Loaded query={all}>
        {(list) => {
          const others = list.teachers.filter(
            (other) => !teachers.some((teacher) => teacher.id === other.id),
          );
          if (others.length === 0)
            return (
              <p className="text-pencil">
                To share it,{" "}
                {account?.role === "owner" ? (
                  <Link to="/settings/teachers" className="link">
                    invite another {words.teacher}
                  </Link>
                ) : (
                  `ask Meno’s owner to invite another ${words.teacher}`
                )}
                .
              </p>
            );
          return (
            <Form action="Share" send={(value) => change(api.PUT(route, withTeacher(value("teacher"))))}>
              <Select name="teacher" label={`Another ${words.teacher}`}>
                {others.map((other) => (
                  <option key={other.id} value={other.id}>
                    {other.name || "No name yet"}
                  </option>
                ))}
              </Select>
            </Form>
          );
        }}
      </Loaded>
    </Section>
  );
}
