// What belongs to the device, and so to all its tabs. Where storage is blocked, nothing is kept.

export function onDevice(name: string): string {
  try {
    return localStorage.getItem(`meno.${name}`) ?? "";
  } catch {
    return "";
  }
}

/** Keeps a value. An empty one is forgotten. */
export function keepOnDevice(name: string, value: string): void {
  try {
    if (value) localStorage.setItem(`meno.${name}`, value);
    else localStorage.removeItem(`meno.${name}`);
  } catch {
    // The choice then lasts until the page is reloaded.
  }
}
