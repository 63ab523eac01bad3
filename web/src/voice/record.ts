/** What Whisper works in. Every transcription server takes it, and few take what each browser records. */
const rate = 16_000;

export function wav(samples: Float32Array): ArrayBuffer {
  const size = 2 * samples.length;
  const file = new DataView(new ArrayBuffer(44 + size));
  for (const [at, text] of Object.entries({ 0: "RIFF", 8: "WAVEfmt ", 36: "data" })) {
    new Uint8Array(file.buffer).set(new TextEncoder().encode(text), Number(at));
  }
  // The sizes, then PCM in one channel, the rates, and 16 bits.
  const fields = { 4: 36 + size, 40: size, 16: 16, 20: 0x1_0001, 24: rate, 28: 2 * rate, 32: 0x10_0002 };
  for (const [at, value] of Object.entries(fields)) file.setUint32(Number(at), value, true);
  for (const [i, sample] of samples.entries()) {
    file.setInt16(44 + 2 * i, Math.max(-1, Math.min(1, sample)) * 0x7fff, true);
  }
  return file.buffer;
}

const causes: Record<string, string> = {
  NotAllowedError:
    "The microphone is blocked. Allow it for this site in the browser’s settings, and try again.",
  NotFoundError: "This device has no microphone.",
};

async function microphone(): Promise<MediaStream> {
  if (!isSecureContext) {
    throw new Error(
      "Browsers allow the microphone only over HTTPS, and this address is plain HTTP. Whoever runs Meno can turn HTTPS on.",
    );
  }
  if (!navigator.mediaDevices || !globalThis.MediaRecorder)
    throw new Error("This browser cannot record sound.");
  return navigator.mediaDevices.getUserMedia({ audio: true }).catch((error: Error) => {
    throw new Error(
      causes[error.name] ?? "The microphone could not be started. Another program may be using it.",
    );
  });
}

export type Recording = { finish: () => Promise<Blob>; discard: () => void };

export async function record(): Promise<Recording> {
  const stream = await microphone();
  const recorder = new MediaRecorder(stream);
  const recorded = new Promise<Blob>((resolve) => {
    recorder.ondataavailable = ({ data }) => resolve(data);
  });
  recorder.start();
  const discard = () => {
    if (recorder.state !== "inactive") recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  };
  const finish = async () => {
    discard();
    const sound = await new OfflineAudioContext(1, 1, rate)
      .decodeAudioData(await (await recorded).arrayBuffer())
      .catch(() => undefined);
    const samples = sound?.getChannelData(0);
    // A transcriber makes words up for silence.
    if (!samples?.some((sample) => Math.abs(sample) > 0.01))
      throw new Error("I couldn’t hear anything. Try again.");
    return new Blob([wav(samples)], { type: "audio/wav" });
  };
  return { finish, discard };
}
