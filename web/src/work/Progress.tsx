import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "react-router";
import { answer, api } from "../api/client";
import { byId, change } from "../api/queries";
import type { Schemas } from "../api/types";
import { useClass } from "../class/context";
import { Cancel, Opener } from "../ui/Dialog";
import { Action } from "../ui/form/Action";
import { Form } from "../ui/form/Form";
import { Icon } from "../ui/Icon";
import { Item, List, Loaded } from "../ui/Loaded";
import { counted } from "../ui/plural";
import { Buttons, Section } from "../ui/Sheet";
import { isPast } from "../ui/time";
import { Due } from "./Due";
import { ItemName } from "./MyWork";
import { HeadingFields, headingOf } from "./NewWork";

const states = {
  done: { name: "done", icon: "tick", look: "border-correct text-correct" },
  stuck: { name: "stuck", icon: "flag", look: "border-gold-ink bg-gold-wash text-gold-ink" },
  started: { name: "started", icon: "pencil", look: "border-accent text-accent" },
} as const;

export function Progress() {
  const { base, words } = useClass();
  const request = byId(useParams().assignment ?? "");
  const query = useQuery({
    queryKey: ["progress", request],
    queryFn: () => answer(api.GET("/api/v1/assignments/{id}", request)),
    refetchInterval: 10_000,
  });
  const navigate = useNavigate();
  const withdraw = () =>
    answer(api.DELETE("/api/v1/assignments/{id}", request)).then(() =>
      navigate(`${base}/work`, { replace: true }),
    );

  return (
    <Loaded query={query}>
      {(work) => (
        <>
          <Section
            title={work.title}
            note={
              <>
                {counted(work.problems, "problem")}
                <Due at={work.due_at} done />
              </>
            }
          >
            <p className="flex flex-wrap gap-x-4 text-pencil text-sm">
              {Object.values(states).map(({ name, icon }) => (
                <span key={name} className="flex items-center gap-1">
                  <Icon name={icon} className="size-4" /> {name}
                </span>
              ))}
            </p>
            <List empty={`There are no ${words.learners} yet.`}>
              {work.learners.map((learner) => (
                <Attempts key={learner.id} learner={learner} overdue={isPast(work.due_at)} />
              ))}
            </List>
          </Section>
          <Section title="The problems">
            {work.items.map((item) => (
              <ItemName key={item.position} item={item} />
            ))}
            <Buttons>
              <Opener name="Change the title or date" title="Change the title or date" wide>
                {(close) => (
                  <Form
                    action="Save"
                    send={(value) =>
                      change(
                        api.PUT("/api/v1/assignments/{id}", { ...request, body: headingOf(value) }),
                      ).then(close)
                    }
                    beside={<Cancel onClick={close} />}
                  >
                    <HeadingFields {...work} />
                  </Form>
                )}
              </Opener>
              <Action
                className="text-wrong"
                ask={{
                  title: "Withdraw this work?",
                  text: "Problems that were started stay in the records.",
                  action: "Withdraw",
                }}
                run={withdraw}
              >
                Withdraw it
              </Action>
            </Buttons>
          </Section>
        </>
      )}
    </Loaded>
  );
}

function Attempts({
  learner: { name, attempts },
  overdue,
}: {
  learner: Schemas["WorkLearnerProgress"];
  overdue: boolean;
}) {
  const { base } = useClass();
  const done = attempts.filter(({ state }) => state === "done").length;
  const box = "flex size-7 items-center justify-center rounded-md border";
  const boxes = attempts.map(({ position, state, problem_id }) => {
    if (state === "not_started") {
      return (
        <span key={position} className={`${box} border-rule text-pencil text-xs`}>
          {position}
        </span>
      );
    }
    const label = `${name}, problem ${position}: ${states[state].name}`;
    return (
      <Link
        key={position}
        to={`${base}/records/${problem_id}`}
        aria-label={label}
        title={label}
        className={`${box} ${states[state].look}`}
      >
        <Icon name={states[state].icon} className="size-4" />
      </Link>
    );
  });
  return (
    <Item buttons={<div className="flex flex-wrap gap-1">{boxes}</div>}>
      <p className="font-semibold">{name}</p>
      <p className="text-pencil text-sm">
        {done} of {attempts.length} done{" "}
        {overdue && done < attempts.length && <b className="text-wrong">· late</b>}
      </p>
    </Item>
  );
}
