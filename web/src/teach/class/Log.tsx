import { useState } from "react";
import { useParams } from "react-router";
import { api } from "../../api/client";
import { useRead } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { useClass } from "../../class/context";
import { Check } from "../../ui/form/Field";
import { Item, List, Loaded } from "../../ui/Loaded";
import { Section } from "../../ui/Sheet";
import { moment } from "../../ui/time";
import { Beliefs } from "../Beliefs";
import { Diff } from "../Diff";
import { RunShown } from "../Line";
import { Fold } from "../Statement";
import { Listing, Marks } from "../Tests";
import { Words } from "../Words";

type Event = Schemas["PeerEvent"];

const names: Record<Event["kind"], string> = {
  start: "Started",
  edit: "Edit",
  run: "Run",
  evaluation: "Tests",
  message: "Learner",
  judgement: "Judged",
  belief: "A belief changed",
  directive: "Directive",
  code: "Pip’s code",
  draft: "A model’s draft of Pip’s code",
  draft_checked: "The draft was run",
  reply: "Pip",
  pause: "Paused, and not sent",
  complete: "Complete",
  start_again: "Started again",
};
const workings: Event["kind"][] = ["edit", "judgement", "directive", "draft", "draft_checked"];
const modes = { built_in: "built in", model: "model", pinned: "pinned model", fallback: "fallback" };

export function Log() {
  const { id } = useClass();
  const session = useParams().session ?? "";
  const [all, setAll] = useState(false);
  const query = useRead(["peer log", id, session], () =>
    api.GET("/api/v1/classes/{id}/peer-sessions/{session}", { params: { path: { id, session } } }),
  );
  return (
    <Loaded query={query}>
      {({ learner, title, started_at, version, events }) => (
        <Section
          title={`${learner}: ${title}`}
          note={`Started ${moment(started_at)}${all ? `, on version ${version} of the exercise` : ""}.`}
        >
          <Check
            label="Show every edit, and Pip’s workings"
            checked={all}
            onChange={({ target }) => setAll(target.checked)}
          />
          <List>
            {events
              .filter(({ kind }) => all || !workings.includes(kind))
              .map((event) => (
                <Item key={event.number}>
                  <p className="text-pencil text-sm">
                    <b className="text-ink">{event.kind === "message" ? learner : names[event.kind]}</b> ·{" "}
                    {new Date(event.at).toLocaleTimeString("en-GB")}
                    {all &&
                      [undefined, modes[event.mode], event.model, event.prompt_hash]
                        .filter((part, at) => part || !at)
                        .join(" · ")}
                  </p>
                  <Content
                    event={event}
                    earlier={events.filter(({ number }) => all && number < event.number)}
                  />
                </Item>
              ))}
          </List>
        </Section>
      )}
    </Loaded>
  );
}

function Content({ event, earlier }: { event: Event; earlier: Event[] }) {
  const { kind, text, program, code, run, marks, beliefs, finding } = event;
  const edited =
    kind === "edit" && earlier.findLast((other) => other.kind === kind && other.program === program);
  return (
    <div className="whitespace-pre-line">
      {text && <Words text={text} />}
      {finding &&
        `${finding.kind.replace("_", " ")}${finding.belief ? `, about belief ${finding.belief}` : ""}`}
      {beliefs && (
        <Fold name={`Beliefs, version ${beliefs.version}`} open={kind === "belief"}>
          <Beliefs list={beliefs} />
        </Fold>
      )}
      {marks && <Marks name={program === "peer" ? "Pip’s" : "The learner’s"} marks={marks} cases={[]} />}
      {edited || event.before ? (
        <Diff before={edited ? (edited.code ?? "") : (event.before ?? "")} after={code ?? ""} />
      ) : (
        code && (
          <Fold name="The code">
            <pre className="listing">{code}</pre>
          </Fold>
        )
      )}
      {run && (
        <Fold
          name={`${run.program === "peer" ? "Pip’s" : "The learner’s"} run: ${run.end.replaceAll("_", " ")}`}
        >
          <RunShown run={run} />
        </Fold>
      )}
      <Listing name={`For the ${event.writer} writer`} text={event.directive} />
      {event.why && <p className="text-pencil text-sm">The model was not followed: {event.why}.</p>}
      {event.rejected && (
        <Fold name="What it wrote">
          <pre className="listing">{event.rejected}</pre>
        </Fold>
      )}
    </div>
  );
}
