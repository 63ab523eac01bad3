// What must survive a reload. It is kept for this tab only, so the next child at a shared
// tablet does not find it. Where storage is blocked or full, it lasts until the reload.
const unstored = new Map<string, string>();

export function recall(name: string): string {
  try {
    return unstored.get(name) ?? sessionStorage.getItem(`meno.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** Keeps a value. An empty one is forgotten. */
export function keep(name: string, value: string): void {
  try {
    if (value) sessionStorage.setItem(`meno.${name}`, value);
    else sessionStorage.removeItem(`meno.${name}`);
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/** Leaves nothing for the next person: no draft, and no unsent line. */
export function forgetAll(): void {
  unstored.clear();
  try {
    sessionStorage.clear();
  } catch {
    // Storage is blocked, so it holds nothing.
  }
}
