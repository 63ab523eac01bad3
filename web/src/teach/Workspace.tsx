import { useEffect, useState, useSyncExternalStore } from "react";
import { Link, useParams } from "react-router";
import { PythonProgress, python } from "../python";
import { nameOf } from "../ui/difficulty";
import { Action } from "../ui/form/Action";
import { Icon } from "../ui/Icon";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { Badge, Buttons, Sheet } from "../ui/Sheet";
import { type Attachment, type Session, useSession } from "./api";
import { Beliefs } from "./Beliefs";
import { Chat } from "./Chat";
import { Desk } from "./Desk";
import { startAgainWith, Unsaved, useSaver } from "./Saving";
import { Statement } from "./Statement";
import type { Saver } from "./saver";
import { Tests } from "./Tests";
import { useConsole } from "./useConsole";
import { useDraftCheck } from "./useDraftCheck";

export function Workspace() {
  const query = useSession(useParams().exercise ?? "");
  useEffect(python.prepare, []);
  if (query.data) return <Bench key={query.data.id} session={query.data} />;
  return (
    <Sheet title="Teach">
      <Loaded query={query}>{() => null}</Loaded>
      <Buttons>
        <Link to="/teach" className="button">
          All exercises
        </Link>
        {query.error?.message.includes("AI model") && (
          <Link to="/model" className="link">
            How to connect a model
          </Link>
        )}
      </Buttons>
    </Sheet>
  );
}

const savings = { saved: "Saved", unsaved: "Saving…", failed: "Not saved" };
const pages = { code: "Your code", scratch: "Scratch page" };

function Bench({ session }: { session: Session }) {
  const saver = useSaver(session);
  const saving = useSyncExternalStore(saver.subscribe, saver.get);
  const [page, setPage] = useState<keyof typeof pages>("code");
  const [attachment, attach] = useState<Attachment>();
  const own = { code: useConsole(session, "learner"), scratch: useConsole(session, "scratch") };
  const peers = useConsole(session, "peer");
  useDraftCheck(session);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a run of Pip's old code shows nothing about the new
  useEffect(() => {
    peers.cancel();
    peers.clear();
  }, [session.peer_code]);

  const tabs = (["code", "scratch"] as const).map((name) => (
    <button
      key={name}
      type="button"
      aria-pressed={page === name}
      className="min-h-touch font-semibold text-pencil decoration-2 decoration-accent underline-offset-8 aria-pressed:text-ink aria-pressed:underline"
      onClick={() => setPage(name)}
    >
      {pages[name]}
    </button>
  ));

  return (
    <Page title={session.exercise.title}>
      <div className="grid grid-cols-1 items-start gap-4 bg-paper p-3 sm:p-6 lg:grid-cols-[5fr_6fr]">
        <Heading session={session} saver={saver} />
        {/* On a narrow screen the columns give way, and the chat follows the code that it is about. */}
        <div className="grid min-w-0 grid-cols-1 gap-4 max-lg:contents">
          <Statement exercise={session.exercise} />
          <div className="min-w-0 max-lg:order-last">
            <Chat session={session} attachment={attachment} onDetach={() => attach(undefined)} />
          </div>
        </div>
        <div className="grid min-w-0 grid-cols-1 gap-4">
          <Unsaved saving={saving} saver={saver} />
          <Desk
            name={page === "code" ? "your code" : "your scratch page"}
            heading={
              <>
                {tabs}
                <span className="text-pencil text-sm max-sm:sr-only">{savings[saving.status]}</span>
              </>
            }
            code={saving[page]}
            hint={page === "code" ? "Write your program here." : "Try an idea here, run it, and show Pip."}
            onChange={(text) => saver.edit({ [page]: text })}
            console={own[page]}
            onAttach={(run) => attach({ label: "your run", run })}
          />
          <PythonProgress />
          <p className="-mt-3 text-pencil text-sm pointer-coarse:hidden">
            Ctrl+Enter runs it. While you write, Tab indents, so press Esc first to move on.
          </p>
          <Desk
            name="Pip’s code"
            heading={<h2 className="font-semibold">Pip’s code</h2>}
            code={session.peer_code}
            console={peers}
            onAttach={(run) => attach({ label: "Pip’s run", run })}
          />
          <Tests session={session} saver={saver} code={saving.code} onAttach={attach} />
          {session.complete && <Complete />}
          <section aria-label="What Pip believes" className="card grid grid-cols-1 gap-2">
            <h2 className="font-medium font-serif text-xl">What Pip believes</h2>
            <Beliefs list={session.beliefs} />
          </section>
        </div>
      </div>
    </Page>
  );
}

function Heading({ session: { exercise, complete }, saver }: { session: Session; saver: Saver }) {
  return (
    <div className="col-span-full flex flex-wrap items-center gap-x-4 gap-y-2">
      <div className="min-w-0 grow basis-64">
        <h1 className="wrap-anywhere font-medium font-serif text-3xl tracking-tight">{exercise.title}</h1>
        <p className="mt-1 flex flex-wrap gap-1.5">
          {complete && <Badge tone="right">Complete</Badge>}
          {exercise.difficulty && <Badge tone="accent">{nameOf(exercise.difficulty)}</Badge>}
          {exercise.tags.map((tag) => (
            <Badge key={tag}>{tag}</Badge>
          ))}
        </p>
      </div>
      <Link to="/teach" className="button">
        All exercises
      </Link>
      <Action
        ask={{
          title: "Start again?",
          text: "Pip forgets what you taught, and the chat starts afresh. You keep your own code.",
          action: "Start again",
        }}
        run={() => startAgainWith(exercise.id, saver)}
      >
        Start again
      </Action>
    </div>
  );
}

function Complete() {
  return (
    <div className="card flex flex-wrap items-center gap-3 border-gold-ink bg-gold-wash">
      <Icon name="star" className="size-8 fill-gold text-gold-ink" />
      <p role="status" className="grow basis-48 font-serif text-lg">
        Both programs pass every test. You solved it, and you taught Pip!
      </p>
      <Link to="/teach" className="button button-primary">
        Pick another
      </Link>
    </div>
  );
}
