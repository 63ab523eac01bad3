import { useStatus } from "../api/session";

/** Every place where a learner writes tells them who can read it. */
export function WhoCanRead({ className = "" }: { className?: string }) {
  return <p className={`min-h-lh text-pencil text-sm ${className}`}>{useStatus()?.who_can_read}</p>;
}
