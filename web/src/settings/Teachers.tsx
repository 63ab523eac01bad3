import { useState } from "react";
import { api } from "../api/client";
import { byId, change, useRead } from "../api/queries";
import { useStatus } from "../api/session";
import type { Schemas } from "../api/types";
import { OnlyHere } from "../class/OnlyHere";
import { Action } from "../ui/form/Action";
import { Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Item, List, Loaded } from "../ui/Loaded";
import { Badge, Section } from "../ui/Sheet";
import { day } from "../ui/time";

export function Teachers() {
  const teachers = useRead(["teachers"], () => api.GET("/api/v1/teachers"));
  const removal = (name: string) => ({
    title: `Remove ${name}?`,
    text: "They are signed out and become a learner. A class that is left with no teacher passes to you.",
    action: "Remove",
  });
  return (
    <>
      <Invite />
      <Section title="Teachers and parents">
        <Loaded query={teachers}>
          {(list) => (
            <List>
              {list.teachers.map(({ id, name, role, email }) => (
                <Item
                  key={id}
                  buttons={
                    role === "owner" ? (
                      <Badge>Owner</Badge>
                    ) : (
                      <Action
                        label={`Remove ${name}`}
                        ask={removal(name)}
                        run={() => change(api.DELETE("/api/v1/teachers/{id}", byId(id)))}
                      >
                        Remove
                      </Action>
                    )
                  }
                >
                  {name} <span className="text-pencil">{email}</span>
                </Item>
              ))}
            </List>
          )}
        </Loaded>
      </Section>
    </>
  );
}

function Invite() {
  const open = useRead(["invitations"], () => api.GET("/api/v1/invitations"));
  const [made, setMade] = useState<Schemas["InvitationLink"]>();
  const mail = useStatus()?.ways.mail;

  const send = async (value: Values, form: HTMLFormElement) => {
    setMade(await change(api.POST("/api/v1/invitations", { body: { for: value("for") } })));
    form.reset();
  };

  return (
    <Section title="Invite a teacher or parent">
      <Form action="Make a link" send={send}>
        <Field
          name="for"
          label="Who is it for?"
          help={
            mail
              ? "Give an email address, and Meno sends the link too."
              : "Their name, so that you can tell your invitations apart."
          }
          autoComplete="off"
          required
        />
      </Form>
      {made && (
        <div className="card">
          <Field
            key={made.link}
            label="Their link"
            help={`${made.mailed ? "It has been emailed to them." : "It was not emailed, so copy it and pass it on."} It works once, and is not shown again.`}
            value={made.link}
            onFocus={({ target }) => target.select()}
            readOnly
            autoFocus
          />
        </div>
      )}
      {made && <OnlyHere address={made.link}>This link works</OnlyHere>}
      <Loaded query={open}>
        {({ invitations }) => (
          <List>
            {invitations.map((invitation) => (
              <Item
                key={invitation.id}
                buttons={
                  <Action
                    label={`Withdraw the invitation for ${invitation.for}`}
                    run={() => change(api.DELETE("/api/v1/invitations/{id}", byId(invitation.id)))}
                  >
                    Withdraw
                  </Action>
                }
              >
                {invitation.for}{" "}
                <span className="text-pencil">is invited until {day(invitation.expires_at)}</span>
              </Item>
            ))}
          </List>
        )}
      </Loaded>
    </Section>
  );
}
