import { useStatus } from "../api/session";
import { Page } from "../ui/Page";
import { Row } from "../ui/Row";

/** Where everything that needs a model points. */
export function ConnectModel() {
  const status = useStatus();
  return (
    <Page title="Connect a model">
      <Row className="pt-9">
        <h1 className="font-medium font-serif text-3xl tracking-tight sm:text-4xl">Connect a model</h1>
        <div className="mt-4 space-y-4 font-serif text-lg">
          <p>
            This is for the grown-up who runs Meno. With an AI model, Meno can also take word problems, proofs
            and photos.
          </p>
          <p>
            Put these lines in a file called <code>.env</code>, in the folder that Meno is started from, and
            start it again:
          </p>
          <pre className="whitespace-pre-wrap rounded-xl border border-rule bg-card p-4 text-base">
            {"MENO_PROVIDER=gemini\nMENO_MODEL_KEY=your-key"}
          </pre>
          <p>
            The provider can also be <code>openai</code>, <code>anthropic</code> or <code>openrouter</code>,
            or <code>ollama</code> for a model on your own machine. Run <code>meno doctor</code> to try the
            connection.
          </p>
          {status && (
            <p className="text-pencil">
              {status.model ? "A model is connected now" : "No model is connected now"}
              {status.model && !status.vision && ", but photos also need MENO_VISION_MODEL"}.
            </p>
          )}
        </div>
      </Row>
    </Page>
  );
}
