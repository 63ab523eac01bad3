import type { ReactNode } from "react";
import { Link } from "react-router";
import { conceptAt, type Standing, usePractise, useToday } from "../api/memory";
import type { Schemas } from "../api/types";
import { Welcome } from "../solve/Welcome";
import { useStartChat } from "../study/chat/start";
import { Failure } from "../ui/Failure";
import { Action } from "../ui/form/Action";
import { Icon, type IconName } from "../ui/Icon";
import { counted } from "../ui/plural";
import { Row } from "../ui/Row";
import { StateBadge } from "../ui/State";
import { day } from "../ui/time";

/** The home page. Until there is something to remember, it only asks for a problem. */
export function Today() {
  const { data, error, refetch } = useToday();
  const waiting =
    data &&
    (data.struggle || data.next || data.reading || data.due.length + data.cards_due + data.mastered > 0);
  return (
    <Welcome title="Today" today={waiting ? <Agenda today={data} /> : undefined}>
      {error && (
        <Row className="pt-6">
          <Failure
            message={`What is due today could not be loaded. ${error.message}`}
            onRetry={() => refetch()}
          />
        </Row>
      )}
    </Welcome>
  );
}

const dueAtOnce = 4;

function Agenda({ today }: { today: Schemas["MemoryToday"] }) {
  const { struggle, next, due, cards_due: cards, reading, mastered } = today;
  const startChat = useStartChat();
  return (
    <>
      <Row className="pt-8 sm:pt-11">
        <h1 className="font-medium font-serif text-3xl tracking-tight sm:text-4xl">Today</h1>
        <p className="mt-2 text-pencil">
          {day(`${today.date}T12:00`)} ·{" "}
          <Link to="/map" className="link">
            {mastered > 0 ? `${mastered} mastered on your map` : "See your map"}
          </Link>
        </p>
      </Row>
      {struggle && (
        <Entry icon="flag" name="Revisit">
          <Line action={<Practise concept={struggle} name="Revisit" primary />}>{struggle.reason}</Line>
        </Entry>
      )}
      {due.length + cards > 0 && (
        <Entry icon="undo" name="Reviews due">
          {cards > 0 && (
            <Line
              action={
                <Link to="/study/review" className="button">
                  Review cards
                </Link>
              }
            >
              {counted(cards, "flashcard")}
            </Line>
          )}
          {due.slice(0, dueAtOnce).map((concept) => (
            <Line key={concept.id} action={<Practise concept={concept} name="Review" />}>
              <Name concept={concept} />
            </Line>
          ))}
          {due.length > dueAtOnce && (
            <Link to="/map?state=due&view=list" className="link justify-self-start">
              See all that are due
            </Link>
          )}
        </Entry>
      )}
      {next && (
        <Entry icon="star" name="Next">
          <Line action={<Practise concept={next} name="Practise" primary={!struggle} />}>
            <Name concept={next} /> <StateBadge state={next.state} selfReported={next.self_reported} />
            <span className="block font-sans text-base text-pencil">{next.reason}</span>
          </Line>
        </Entry>
      )}
      {reading && (
        <Entry icon="bookmark" name="Your book">
          <Line
            action={
              <Action run={() => startChat({ document: reading.document, section: reading.section })}>
                Study it
              </Action>
            }
          >
            {reading.section_title}
            <span className="block font-sans text-base text-pencil">{reading.title}</span>
          </Line>
        </Entry>
      )}
    </>
  );
}

function Entry({ icon, name, children }: { icon: IconName; name: string; children: ReactNode }) {
  return (
    <Row className="pt-4" margin={<Icon name={icon} className="mt-5 size-6 text-accent" />}>
      <section aria-label={name} className="card grid grid-cols-1 gap-2">
        <h2 className="caption text-accent">{name}</h2>
        {children}
      </section>
    </Row>
  );
}

function Line({ action, children }: { action: ReactNode; children: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
      <p className="wrap-anywhere min-w-0 grow basis-48 font-serif text-lg">{children}</p>
      {action}
    </div>
  );
}

function Name({ concept }: { concept: Standing }) {
  return (
    <Link to={conceptAt(concept.id)} className="hover:text-accent hover:underline">
      {concept.name}
    </Link>
  );
}

function Practise({ concept, name, primary }: { concept: Standing; name: string; primary?: boolean }) {
  const practise = usePractise();
  return (
    <Action
      label={`${name}: ${concept.name}`}
      className={primary ? "button-primary" : ""}
      run={() => practise(concept)}
    >
      {name}
    </Action>
  );
}
