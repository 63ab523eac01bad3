import { useStatus } from "../api/session";
import { Section } from "../ui/Sheet";

/** "How to connect one", beside the microphone, leads the owner here. */
export function Voice() {
  const status = useStatus();
  if (!status) return null;
  return (
    <Section title="Voice" note="Voice has models of its own, which are set where Meno is started.">
      <p>
        {status.hears ? "Learners can answer by voice, with" : "For learners to answer by voice, set"}{" "}
        <code>MENO_TRANSCRIPTION_MODEL</code>.
      </p>
      <p>
        {status.speaks ? "Meno reads aloud with" : "Each device reads aloud in its own voice, unless you set"}{" "}
        <code>MENO_SPEECH_MODEL</code>.
      </p>
    </Section>
  );
}
