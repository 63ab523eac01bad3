import { useSyncExternalStore } from "react";
import { Failure } from "../ui/Failure";
import { progress } from "./progress.ts";
import { python } from "./python.ts";

/** A bar while Python loads, or why it did not. */
export function PythonProgress() {
  const now = useSyncExternalStore(progress.subscribe, progress.get);
  if (!now) return null;
  if ("failure" in now) return <Failure message={now.failure} onRetry={python.prepare} />;
  return (
    <label className="block text-pencil text-sm">
      {now.doing}
      <progress className="mb-2" value={now.share} />
    </label>
  );
}
