import { type ComponentProps, type ReactNode, useId } from "react";

type Labelled = { label: string; help?: ReactNode };
type Ids = { id: string; "aria-describedby"?: string };

function Frame({ label, help, children }: Labelled & { children: (ids: Ids) => ReactNode }) {
  const id = useId();
  const helpId = help ? `${id}-help` : undefined;
  return (
    <div className="min-w-0">
      <label htmlFor={id} className="font-semibold">
        {label}
      </label>
      {help && (
        <p id={helpId} className="text-pencil text-sm">
          {help}
        </p>
      )}
      {children({ id, "aria-describedby": helpId })}
    </div>
  );
}

export function Field({ label, help, className = "", ...input }: Labelled & ComponentProps<"input">) {
  return (
    <Frame {...{ label, help }}>
      {(ids) => <input className={`field ${className}`} {...ids} {...input} />}
    </Frame>
  );
}

export function Area({ label, help, ...area }: Labelled & ComponentProps<"textarea">) {
  return <Frame {...{ label, help }}>{(ids) => <textarea className="field" {...ids} {...area} />}</Frame>;
}

export function Select({ label, help, ...select }: Labelled & ComponentProps<"select">) {
  return <Frame {...{ label, help }}>{(ids) => <select className="field" {...ids} {...select} />}</Frame>;
}

export function Options({ of }: { of: Record<string, string> }) {
  return Object.entries(of).map(([value, name]) => (
    <option key={value} value={value}>
      {name}
    </option>
  ));
}

/** A checkbox, or with `type` a radio button. */
export function Check({ label, help, ...input }: Labelled & ComponentProps<"input">) {
  return (
    <label className="flex min-h-touch cursor-pointer items-center gap-3 py-1">
      <input type="checkbox" className="size-5 shrink-0 accent-accent" {...input} />
      <span>
        {label}
        {help && <span className="block text-pencil text-sm">{help}</span>}
      </span>
    </label>
  );
}
