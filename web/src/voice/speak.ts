import { answer, api } from "../api/client";

/**
 * Reads a text aloud until it ends or `signal` stops it. The server puts its maths into words and splits it. Where
 * the speech model is missing or fails, the browser's own voice carries on.
 */
export async function speak(text: string, byModel: boolean, signal: AbortSignal): Promise<void> {
  // Made before any wait, while the browser still knows that a person asked for sound.
  const audio = byModel ? new AudioContext() : undefined;
  try {
    const { pieces } = await answer(api.POST("/api/v1/speech/scripts", { body: { text }, signal }));
    const played = audio ? await playAll(audio, pieces, signal) : 0;
    for (const piece of pieces.slice(played)) await utter(piece, await localVoice(byModel), signal);
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    void audio?.close();
  }
}

/** Fetches each piece while the one before plays, and says how many were played. */
async function playAll(audio: AudioContext, pieces: string[], signal: AbortSignal): Promise<number> {
  let playing: Promise<unknown> = Promise.resolve();
  for (const [index, text] of pieces.entries()) {
    const buffer = await answer(api.POST("/api/v1/speech", { body: { text }, signal }))
      .then(({ base64 }) =>
        audio.decodeAudioData(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)).buffer),
      )
      .catch(() => undefined);
    await playing;
    if (!buffer || signal.aborted) return index;
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
    playing = new Promise((resolve) => {
      source.onended = resolve;
      signal.addEventListener("abort", resolve);
    });
  }
  await playing;
  return pieces.length;
}

/** A browser's other voices send the text to its maker, so only those on this device are used. */
async function localVoice(modelFailed: boolean): Promise<SpeechSynthesisVoice> {
  const voices = () => globalThis.speechSynthesis?.getVoices().filter((voice) => voice.localService) ?? [];
  if (voices().length === 0) {
    await new Promise((resolve) => {
      globalThis.speechSynthesis?.addEventListener("voiceschanged", resolve, { once: true });
      setTimeout(resolve, 1000);
    });
  }
  const speaking = (language: string) =>
    voices().find(({ lang }) => lang.replace("_", "-").startsWith(language));
  const voice = speaking(navigator.language) ?? speaking("en") ?? voices()[0];
  if (voice) return voice;
  if (modelFailed) throw new Error("Meno’s voice isn’t answering just now. Try again later.");
  throw new Error("This device has no voice to read with. Whoever runs Meno can connect a speech model.");
}

async function utter(text: string, voice: SpeechSynthesisVoice, signal: AbortSignal): Promise<void> {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.voice = voice;
  signal.throwIfAborted();
  await new Promise((resolve, reject) => {
    utterance.onend = resolve;
    utterance.onerror = () => reject(new Error("This device’s voice stopped. Try again."));
    signal.addEventListener("abort", () => resolve(speechSynthesis.cancel()));
    speechSynthesis.speak(utterance);
  });
}
