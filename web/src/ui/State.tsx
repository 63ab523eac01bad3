import type { State } from "../api/memory";
import { Icon, type IconName } from "./Icon";

/** Each state has a word, a sign and an outline of its own, so that colour is never the only difference. */
export const states: Record<State, { name: string; icon: IconName; look: string }> = {
  weak: { name: "Weak", icon: "alert", look: "rounded-none border-2 border-wrong bg-card text-wrong" },
  due: {
    name: "Due",
    icon: "undo",
    look: "rounded-3xl border-4 border-gold-ink border-double bg-gold-wash text-gold-ink",
  },
  learning: {
    name: "Learning",
    icon: "pencil",
    look: "rounded-lg border border-accent bg-accent-wash text-accent",
  },
  mastered: {
    name: "Mastered",
    icon: "tick",
    look: "rounded-3xl border border-correct bg-correct text-on-accent",
  },
  new: {
    name: "New",
    icon: "ellipse",
    look: "rounded-lg border border-edge border-dashed bg-paper text-pencil",
  },
};

export function StateBadge({ state, selfReported }: { state: State; selfReported?: boolean }) {
  const { name, icon, look } = states[state];
  return (
    <span
      className={`inline-flex items-center gap-1 whitespace-nowrap px-2 py-0.5 align-middle font-sans font-semibold text-sm ${look}`}
    >
      <Icon name={icon} className="size-3.5" />
      {name}
      {selfReported && " · self-reported"}
    </span>
  );
}

export const percent = (chance = 0) => `${Math.round(100 * chance)}%`;
