import type { Photo } from "./photos";

/** How far to trust what was read, and what to do about it. */
export function sureness(photo: Photo): string {
  // The server's note names a setting. Here a link leads to that instead.
  if (photo.status === "no_model") {
    return "Reading a photo needs an AI model that can see, and none is connected, so type what it says.";
  }
  if (photo.note) return photo.note;
  if (photo.source === "pdf") {
    return "I copied this from the PDF, with no AI model. Fractions and signs can come out wrong, so check them.";
  }
  const check =
    photo.kind === "problem"
      ? "Check each number and sign, and change any that I got wrong."
      : "Make it say just what you wrote, and then I will mark it.";
  if (photo.changed) return `I looked again, and changed what I read. ${check}`;
  if (photo.sure) return `An AI model read this, and is fairly sure. ${check}`;
  return `An AI model read this, and is not sure${photo.rereading ? ", so it is looking again" : ""}. ${check}`;
}
