import { useState } from "react";
import { answer, api } from "../api/client";
import { byId, change, useRead } from "../api/queries";
import { type Account, useStatus } from "../api/session";
import type { Schemas } from "../api/types";
import { OtherWays } from "../signin/Providers";
import { SendLinkAgain } from "../signin/Recovery";
import { NewPassword } from "../signin/SignUp";
import { Card } from "../ui/Card";
import { Cancel, Opener } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { Field } from "../ui/form/Field";
import { Form, type Values } from "../ui/form/Form";
import { Item, List, Loaded } from "../ui/Loaded";
import { Badge, Buttons, Section } from "../ui/Sheet";
import { moment } from "../ui/time";

const ways: Record<string, string> = {
  password: "a password",
  code: "a code",
  phone: "a phone",
  google: "Google",
  microsoft: "Microsoft",
  apple: "Apple",
  oidc: "single sign-on",
  token: "another app",
  invitation: "an invitation",
};

/** A provider goes by the name on its button, for as long as it has one. */
function useWayName() {
  const providers = useStatus()?.ways.providers;
  return (way: string) => providers?.find(({ id }) => id === way)?.name ?? ways[way] ?? way;
}

export function WaysIn({ account, mail }: { account: Account; mail: boolean }) {
  const nameOf = useWayName();
  const [card, setCard] = useState<Schemas["ClassCard"]>();
  const [saved, setSaved] = useState(false);
  const send = (value: Values) => {
    const body = { email: value("email"), password: value("password"), current_password: value("current") };
    setSaved(false);
    return change(api.PUT("/api/v1/me/login", { body })).then(() => setSaved(true));
  };

  return (
    <Section title="Signing in">
      {account.email && (
        <p className="wrap-anywhere">
          {account.email}{" "}
          {mail && (
            <Badge tone={account.email_verified ? "right" : "gold"}>
              {account.email_verified ? "Confirmed" : "Not confirmed"}
            </Badge>
          )}
        </p>
      )}
      {account.linked.length > 0 && <p>You can sign in with {account.linked.map(nameOf).join(" and ")}.</p>}
      <Buttons>
        <Opener
          name={account.has_password ? "Change email or password" : "Add an email and password"}
          title="Email and password"
        >
          {(close) => (
            <Form action="Save" send={(value) => send(value).then(close)} beside={<Cancel onClick={close} />}>
              <Field
                name="email"
                label="Email address"
                type="email"
                autoComplete="username"
                defaultValue={account.email}
                required
              />
              {account.has_password && (
                <Field
                  name="current"
                  label="Current password"
                  type="password"
                  autoComplete="current-password"
                  required
                />
              )}
              <NewPassword
                label={account.has_password ? "New password, if you want one" : "Password"}
                required={!account.has_password}
              />
            </Form>
          )}
        </Opener>
        {account.role === "learner" && (
          <Action run={() => answer(api.POST("/api/v1/me/cards")).then(setCard)}>
            Get a code for another device
          </Action>
        )}
        {mail && account.email && !account.email_verified && <SendLinkAgain />}
      </Buttons>
      <p role="status" className="text-correct empty:sr-only">
        {saved && "Your email and password are saved."}
      </p>
      {card && <Card card={card} />}
      <OtherWays entry={{ link: true, shared: account.shared }} linked={account.linked} />
    </Section>
  );
}

export function Devices() {
  const nameOf = useWayName();
  const query = useRead(["devices"], () => api.GET("/api/v1/me/devices"));
  const signOut = (id: string) => change(api.DELETE("/api/v1/me/devices/{id}", byId(id)));
  return (
    <Section title="Where you are signed in">
      <Loaded query={query}>
        {({ devices }) => (
          <>
            <List>
              {devices.map(({ id, way, current, signed_in_at }) => (
                <Item
                  key={id}
                  buttons={
                    current ? (
                      <Badge>This device</Badge>
                    ) : (
                      <Action run={() => signOut(id)}>Sign it out</Action>
                    )
                  }
                >
                  Since {moment(signed_in_at)}, with {nameOf(way)}
                </Item>
              ))}
            </List>
            {devices.length > 2 && (
              <Buttons>
                <Action run={() => signOut("others")}>Sign all the others out</Action>
              </Buttons>
            )}
          </>
        )}
      </Loaded>
    </Section>
  );
}
