import type { ReactNode } from "react";
import { Icon } from "./Icon";

type Props = { margin?: ReactNode; className?: string; children: ReactNode };

/** A band of the page: something in the margin, and the writing to the right of the rule. */
export function Row({ margin, className = "", children }: Props) {
  return (
    <div className={`grid grid-cols-[var(--spacing-margin)_minmax(0,1fr)] ${className}`}>
      <div className="flex justify-center pr-1">{margin}</div>
      <div className="px-gutter lg:pr-16 print:p-0">{children}</div>
    </div>
  );
}

/** The band for a composer. On a phone it covers the margin, so that the keys are wide enough. */
export function WritingRow({ className = "", children }: Omit<Props, "margin">) {
  return (
    <div className={`px-1.5 sm:flex sm:px-0 print:hidden ${className}`}>
      <div className="flex w-margin shrink-0 justify-center pt-4 pr-1 max-sm:hidden">
        <Icon name="pencil" className="size-7 stroke-[1.5] text-accent" />
      </div>
      <div className="min-w-0 grow sm:px-gutter lg:pr-16">{children}</div>
    </div>
  );
}
