import { useStatus } from "../api/session";

/** Every place where a learner writes tells them who can read it. */
export function WhoCanRead({ className = "", study = false }: { className?: string; study?: boolean }) {
  const status = useStatus();
  return (
    <p className={`min-h-lh text-pencil text-sm ${className}`}>
      {study ? status?.who_can_read_study : status?.who_can_read}
    </p>
  );
}
