import { keepOnDevice, onDevice } from "./deviceStore";

/** How long a shared device may be left alone, in milliseconds. */
export const patience = 15 * 60_000;

let lastHere = Date.now();

/** Every tab shares the time, so that one left in the background does not sign out the one in use. */
export const idleFor = () => Date.now() - (Number(onDevice("active")) || lastHere);

/** Starts the time afresh, for somebody who has just signed in. */
export function wake(): void {
  lastHere = Date.now();
  keepOnDevice("active", String(lastHere));
}

/** Notes that somebody is here. Once it is too late, a touch may be the next person's, and changes nothing. */
export function stayAwake(): void {
  if (idleFor() < patience) wake();
}
