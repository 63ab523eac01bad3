import { ApiError } from "../api/client";

export type Pages = { code: string; scratch: string };
export type Copy = Pages & { revision: number };

export type Saving = Pages & {
  status: "saved" | "unsaved" | "failed";
  failure?: string;
  /** What another tab has saved meanwhile. Nothing more is saved until the learner chooses. */
  theirs?: Copy;
};

type Ports = {
  put(copy: Copy): Promise<{ revision: number }>;
  get(): Promise<Copy>;
  /** Keeps what has not been saved, or forgets it, so that a reload loses nothing. */
  stash(copy?: Copy): void;
};

const same = (a: Pages, b: Pages) => a.code === b.code && a.scratch === b.scratch;

/** Saves the learner's code a moment after they stop typing, one request at a time. */
export function saver(saved: Copy, stashed: Copy | undefined, ports: Ports, pause = 800) {
  let base = stashed && !same(stashed, saved) ? { ...saved, revision: stashed.revision } : saved;
  const first = stashed ?? saved;
  let now: Saving = {
    code: first.code,
    scratch: first.scratch,
    status: same(first, saved) ? "saved" : "unsaved",
  };
  let queue: Promise<unknown> = Promise.resolve();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const listeners = new Set<() => void>();

  function set(next: Partial<Saving>) {
    now = { ...now, ...next };
    const { code, scratch } = now;
    ports.stash(now.status === "saved" ? undefined : { code, scratch, revision: base.revision });
    for (const listener of listeners) listener();
  }

  function later(wait: number) {
    clearTimeout(timer);
    if (listeners.size > 0) timer = setTimeout(() => flush().catch(() => {}), wait);
  }

  async function save() {
    if (now.theirs) throw new Error("First choose which copy of your code to keep.");
    const sent = { code: now.code, scratch: now.scratch, revision: base.revision };
    try {
      if (!same(sent, base)) base = { ...sent, ...(await ports.put(sent)) };
      set({ status: same(now, base) ? "saved" : "unsaved", failure: undefined });
    } catch (error) {
      const status = error instanceof ApiError ? error.status : 0;
      const theirs = status === 409 ? await ports.get().catch(() => undefined) : undefined;
      const conflict = theirs?.revision === base.revision ? undefined : theirs;
      set({ status: "failed", failure: (error as Error).message, theirs: conflict });
      if (status === 0 || status === 429 || status >= 500) later(5 * pause);
      throw error;
    }
  }

  /** Saves now, and fails if that cannot be done. */
  function flush(): Promise<void> {
    clearTimeout(timer);
    const mine = queue.then(save);
    queue = mine.catch(() => {});
    return mine;
  }

  return {
    get: () => now,
    subscribe(listener: () => void) {
      listeners.add(listener);
      if (now.status !== "saved") later(0);
      return () => {
        listeners.delete(listener);
        if (now.status === "unsaved") flush().catch(() => {});
      };
    },
    edit(pages: Partial<Pages>) {
      set({ ...pages, status: now.theirs ? "failed" : "unsaved" });
      later(pause);
    },
    flush,
    /** Ends a conflict. The copy that is not chosen stays in the log only if it was the other tab's. */
    settle(keep: "mine" | "theirs") {
      base = now.theirs ?? base;
      const { code, scratch } = keep === "theirs" ? base : now;
      set({ code, scratch, status: "unsaved", theirs: undefined, failure: undefined });
      return flush();
    },
  };
}

export type Saver = ReturnType<typeof saver>;
