/** What is being loaded, if anything. With no share, how far it has got is unknown. */
export type Progress = { doing: string; share?: number } | { failure: string } | undefined;

let current: Progress;
const listeners = new Set<() => void>();

export const progress = {
  get: () => current,
  set(next: Progress) {
    current = next;
    for (const listener of listeners) listener();
  },
  /** Shows a wait if it lasts long enough to notice, and gives the function that ends it. */
  ifSlow(doing: string) {
    const wait = { doing };
    const timer = setTimeout(() => progress.set(wait), 400);
    return () => {
      clearTimeout(timer);
      if (current === wait) progress.set(undefined);
    };
  },
  subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};
