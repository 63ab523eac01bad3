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
      <progress
        className="mb-2 block h-2 w-full appearance-none overflow-hidden rounded-full bg-rule [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-rule [&::-webkit-progress-value]:bg-accent"
        value={now.share}
      />
    </label>
  );
}
