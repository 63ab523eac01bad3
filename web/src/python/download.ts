import { progress } from "./progress.ts";
import type { Files } from "./types.ts";

export type Download = { name: string; url: string; bytes: number };

export const notDownloaded = "Python could not be downloaded. Check your connection, then try again.";

/** Kept for the next worker. */
const downloaded = new Map<string, Blob>();

/** Fetches the files that are not here yet, showing how far it has got. */
export async function download(files: Download[], doing: string): Promise<Files> {
  const wanted = files.filter(({ url }) => !downloaded.has(url));
  const total = wanted.reduce((sum, { bytes }) => sum + bytes, 0);
  let [received, percent] = [0, -1];
  const advance = (bytes: number) => {
    received += bytes;
    if (Math.floor((100 * received) / total) <= percent) return;
    percent = Math.floor((100 * received) / total);
    progress.set({ doing, share: received / total });
  };
  if (total > 0) advance(0);
  // All must end first, or a late one would put the bar back over the failure.
  await Promise.allSettled(wanted.map(async ({ url }) => downloaded.set(url, await read(url, advance))));
  return Object.fromEntries(
    files.map(({ name, url }) => {
      const file = downloaded.get(url);
      if (!file) throw new Error(notDownloaded);
      return [name, file];
    }),
  );
}

async function read(url: string, advance: (bytes: number) => void): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url}: ${response.status}`);
  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    chunks.push(part.value);
    advance(part.value.length);
  }
  return new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" });
}
