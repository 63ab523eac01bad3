// biome-ignore-all lint/suspicious/noArrayIndexKey: two bars may have one label, and none moves
import { Link } from "react-router";

type Bar = { label: string; figure: string; share: number; to?: string };

/** A bar chart that is also its own text: each bar has its name and its figure. */
export function Bars({ bars }: { bars: Bar[] }) {
  return (
    <ul className="grid grid-cols-1 gap-2">
      {bars.map(({ label, figure, share, to }, index) => (
        <li key={index}>
          <p className="flex items-baseline justify-between gap-3">
            {to ? (
              <Link to={to} className="link py-0.5">
                {label}
              </Link>
            ) : (
              <span className="wrap-anywhere">{label}</span>
            )}
            <span className="shrink-0 text-pencil text-sm tabular-nums">{figure}</span>
          </p>
          <div className="h-2 rounded-full bg-rule">
            <div
              className="h-full rounded-full bg-accent"
              style={{ width: `${Math.min(share, 1) * 100}%` }}
            />
          </div>
        </li>
      ))}
    </ul>
  );
}
