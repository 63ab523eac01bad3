import { keepOnDevice, onDevice } from "../api/deviceStore";

/** A child who can sign in on this device with one tap, because a parent has said so. */
export type ChildProfile = { name: string; code: string };

export function profiles(): ChildProfile[] {
  return JSON.parse(onDevice("profiles") || "[]");
}

export function keepProfiles(all: ChildProfile[]): void {
  keepOnDevice("profiles", JSON.stringify(all.map(({ name, code }) => ({ name, code }))));
}
