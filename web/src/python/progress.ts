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
  subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
};
