import { answer, api } from "../api/client";
import type { Schemas } from "../api/types";
import type { Download } from "./download.ts";

let installed: Schemas["PythonPack"] | undefined;

/** The wheels that some libraries are made of. */
export async function wheelsFor(libraries: string[]): Promise<Download[]> {
  if (libraries.length === 0) return [];
  const pack = installed ?? (await answer(api.GET("/api/v1/python")));
  if (pack.status !== "installed") {
    throw new Error(
      "This program uses Python’s data libraries, which this Meno does not have yet. Its owner can add them in Settings.",
    );
  }
  installed = pack;
  return pack.wheels.filter((wheel) => wheel.libraries.some((name) => libraries.includes(name)));
}
