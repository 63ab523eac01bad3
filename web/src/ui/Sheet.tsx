import type { ReactNode } from "react";
import { NavLink } from "react-router";
import { Page } from "./Page";
import { Row } from "./Row";

type Props = { title: string; heading?: ReactNode; lead?: ReactNode; narrow?: boolean; children?: ReactNode };

/** A screen with a heading, and its content in one column. */
export function Sheet({ title, heading = title, lead, narrow, children }: Props) {
  return (
    <Page title={title}>
      <Row className="pt-8 sm:pt-11 print:block print:p-0">
        <div>
          <h1 className="wrap-anywhere font-medium font-serif text-3xl tracking-tight sm:text-4xl">
            {heading}
          </h1>
          {lead && <p className="mt-3 font-serif text-lg text-pencil print:hidden">{lead}</p>}
        </div>
        <div className={`mt-5 grid grid-cols-1 gap-8 ${narrow ? "max-w-md" : ""}`}>{children}</div>
      </Row>
    </Page>
  );
}

export function Section({
  title,
  note,
  children,
}: {
  title: string;
  note?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <section className="grid grid-cols-1 content-start gap-3">
      <div>
        <h2 className="wrap-anywhere font-medium font-serif text-xl sm:text-2xl">{title}</h2>
        {note && <p className="mt-1 text-pencil">{note}</p>}
      </div>
      {children}
    </section>
  );
}

/** Links to the screens of one place, by their addresses. The first is its front. */
export function Tabs({ label, to }: { label: string; to: Record<string, string> }) {
  // Five tabs fit on one line of a phone only when they are set close.
  const room = Object.keys(to).length < 5 ? "px-2.5" : "px-1 max-sm:text-sm";
  return (
    <nav aria-label={label} className="-mt-2 -mb-2 flex flex-wrap border-rule border-b print:hidden">
      {Object.entries(to).map(([address, name], index) => (
        <NavLink
          key={address}
          to={address}
          end={index === 0}
          className={`-mb-px flex min-h-touch items-center border-transparent border-b-2 font-medium text-pencil hover:text-accent aria-[current]:border-accent aria-[current]:text-ink sm:px-3 ${room}`}
        >
          {name}
        </NavLink>
      ))}
    </nav>
  );
}

export function Buttons({ children }: { children: ReactNode }) {
  return <div className="flex flex-wrap items-center gap-2 print:hidden">{children}</div>;
}

const tones = {
  plain: "bg-shade text-pencil",
  accent: "bg-accent-wash text-accent",
  gold: "bg-gold-wash text-gold-ink",
  right: "text-correct ring ring-correct ring-inset",
  wrong: "bg-wrong text-on-accent",
};

export type Tone = keyof typeof tones;

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span
      className={`inline-block rounded-full px-2.5 py-0.5 align-middle font-sans font-semibold text-sm tracking-normal ${tones[tone]}`}
    >
      {children}
    </span>
  );
}
