import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Link } from "react-router";
import { answer, api, asForm } from "../api/client";
import { ensureAccount, useStatus } from "../api/session";
import { Care } from "../ui/Care";
import { Cancel, Dialog } from "../ui/Dialog";
import { Failure } from "../ui/Failure";
import { Parts } from "../ui/Parts";
import { Buttons } from "../ui/Sheet";
import { type Recording, record } from "./record";
import { hush, useSpeaker } from "./useSpeaker";

const longest = 60_000;

export type Takers = { onSend: (text: string) => void; onEdit?: (text: string) => void };

/** Records, and then shows what was heard. Nothing is marked until the learner agrees with it. */
export function Hearing({ onClose, ...takers }: Takers & { onClose: () => void }) {
  const hears = useStatus()?.hears;
  const [take, setTake] = useState(0);
  return (
    <Dialog title="Say it" onClose={onClose}>
      {(close) =>
        hears ? (
          <Take key={take} close={close} again={() => setTake(take + 1)} {...takers} />
        ) : (
          <div className="grid justify-items-start gap-4">
            <p>
              Answering by voice needs a speech-to-text model, and none is connected.{" "}
              <Link to="/model" className="link">
                How to connect one
              </Link>
            </p>
            <Cancel onClick={close}>Close</Cancel>
          </div>
        )
      }
    </Dialog>
  );
}

function useRecording() {
  const [recording, setRecording] = useState<Recording>();
  const [trouble, setTrouble] = useState<Error>();
  useEffect(() => {
    hush();
    const started = record();
    started.then(setRecording, setTrouble);
    return () =>
      void started.then(
        ({ discard }) => discard(),
        () => {},
      );
  }, []);
  return { recording, trouble };
}

/** Declared once: a ref made in each render would take the focus back each time, as when the reading back ends. */
const focus = (button: HTMLButtonElement | null) => button?.focus();

function Take({ close, again, onSend, onEdit }: Takers & { close: () => void; again: () => void }) {
  const { recording, trouble } = useRecording();
  const { say } = useSpeaker();
  const {
    mutate,
    data: heard,
    error,
    isIdle,
  } = useMutation({
    mutationFn: async ({ finish }: Recording) => {
      const sound = await finish();
      await ensureAccount();
      return answer(api.POST("/api/v1/speech/transcripts", asForm(sound)));
    },
    onSuccess: ({ has_maths, text }) => has_maths && say(`I heard: ${text}`),
    gcTime: 0,
  });
  useEffect(() => {
    if (!recording || !isIdle) return;
    const timer = setTimeout(() => mutate(recording), longest);
    return () => clearTimeout(timer);
  }, [recording, isIdle, mutate]);

  const failure = trouble ?? error;
  const text = heard?.text;
  const give = (take: (text: string) => void) => () => {
    close();
    take(text ?? "");
  };
  return (
    <div className="grid gap-4">
      <div role="status" className="font-serif text-lg">
        {!failure &&
          !heard &&
          (!recording ? "Starting the microphone…" : isIdle ? "I’m listening…" : "Writing it down…")}
        {heard?.care && <Care text={heard.care} />}
        {text && (
          <>
            I heard this. Is it right?
            <span className="text-2xl text-accent">
              <Parts parts={heard.parts} />
            </span>
          </>
        )}
      </div>
      {failure && <Failure message={failure.message} />}
      <Buttons>
        {(text || (recording && isIdle)) && (
          <button
            key={text}
            type="button"
            ref={focus}
            className="button button-primary"
            onClick={text ? give(onSend) : () => recording && mutate(recording)}
          >
            {text ? "Yes, send it" : "I’ve finished"}
          </button>
        )}
        {text && onEdit && <Cancel onClick={give(onEdit)}>Change it</Cancel>}
        {(text || failure) && (
          <button type="button" ref={failure ? focus : undefined} className="button" onClick={again}>
            Say it again
          </button>
        )}
        <Cancel onClick={close} />
      </Buttons>
      <p className="text-pencil text-sm">
        The recording goes to the speech-to-text model. Meno does not keep it.
      </p>
    </div>
  );
}
