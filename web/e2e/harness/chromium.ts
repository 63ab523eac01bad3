import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const macChrome = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";

/** The system's browser: the one that CHROMIUM names, or else the first on the PATH. */
export function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.CHROMIUM || [...onPath, macChrome].find((path) => existsSync(path));
  if (!found) throw new Error("The browser tests need Chromium. Install it, or set CHROMIUM to its path.");
  return found;
}
