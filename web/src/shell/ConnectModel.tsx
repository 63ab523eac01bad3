import { Link, Navigate } from "react-router";
import { useStatus } from "../api/session";
import { Sheet } from "../ui/Sheet";

/** Where everything that needs a model points. */
export function ConnectModel() {
  const status = useStatus();
  if (status?.account?.role === "owner") return <Navigate to="/settings" replace />;
  return (
    <Sheet
      title="Connect a model"
      lead="This is for the adult who runs Meno. With an AI model, Meno can also take word problems, proofs and photos, and teach any topic."
    >
      {status && (
        <div className="space-y-4 font-serif text-lg">
          {status.has_owner ? (
            <p>
              Meno’s owner connects one under Settings. If that is you,{" "}
              <Link to="/sign-in?next=/settings" className="link">
                sign in
              </Link>
              .
            </p>
          ) : (
            <>
              <p>
                First become this Meno’s owner. Look in the window where Meno was started: it printed a link
                that works once. Open that link in this browser, and you keep what you have done here. Then
                choose a model under Settings.
              </p>
              <p>
                If that window has gone, <code>meno owner reset</code> prints a new link.
              </p>
            </>
          )}
          <p>
            Voice has models of its own, which are set where Meno is started:{" "}
            <code>MENO_TRANSCRIPTION_MODEL</code> to hear, and <code>MENO_SPEECH_MODEL</code> to read aloud.
          </p>
          <p className="text-pencil">
            {status.model ? "A model is connected now" : "No model is connected now"}
            {status.model && !status.vision && ", but photos need one that sees pictures"}.
          </p>
        </div>
      )}
    </Sheet>
  );
}
