import { type ReactNode, useEffect, useRef } from "react";
import { Row } from "../ui/Row";

type Props = {
  title: string;
  label?: string;
  /** How often the learner has asked to come here. Each time, the card takes the focus. */
  calls: number;
  children: ReactNode;
};

/** One thing to do, on a card of its own. On a phone it covers the margin, so that maths has room. */
export function Card({ title, label, calls, children }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (calls === 0) return;
    heading.current?.focus({ preventScroll: true });
    heading.current?.scrollIntoView({ block: "start" });
  }, [calls]);

  return (
    <Row className="pt-4 max-sm:-ml-margin">
      <div className="rounded-2xl border border-rule bg-card p-4 shadow-card sm:p-6">
        <div className="mb-2 flex flex-wrap items-baseline justify-between gap-x-4">
          <h2 ref={heading} tabIndex={-1} className="scroll-mt-36 font-medium font-serif text-xl sm:text-2xl">
            {title}
          </h2>
          {label && <p className="text-pencil text-xs">{label}</p>}
        </div>
        {children}
      </div>
    </Row>
  );
}
