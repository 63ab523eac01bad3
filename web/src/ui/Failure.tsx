import type { ReactNode } from "react";
import { Icon } from "./Icon";

type Props = { message: string; onRetry?: () => void; className?: string; children?: ReactNode };

/** Says what went wrong, next to the thing that failed. */
export function Failure({ message, onRetry, className = "", children }: Props) {
  return (
    <div
      className={`flex flex-wrap items-center gap-x-4 gap-y-2 rounded-xl border border-wrong bg-card px-3 py-2 ${className}`}
    >
      <p role="alert" className="flex grow basis-56 gap-2 whitespace-pre-line py-1 wrap-anywhere">
        <Icon name="alert" className="mt-0.5 size-5 text-wrong" />
        {message}
      </p>
      {onRetry && (
        <button type="button" className="button" onClick={onRetry}>
          Try again
        </button>
      )}
      {children}
    </div>
  );
}
