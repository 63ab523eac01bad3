"""Serves three small real models behind OpenAI's routes for embeddings, transcription and speech, for the live tests."""

import io
import json
import sys
import wave
from email.parser import BytesParser
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

import numpy as np
import onnx_asr
import onnxruntime
from huggingface_hub import hf_hub_download
from piper import PiperVoice
from tokenizers import Tokenizer, Truncation

VOICES = "rhasspy/piper-voices"
MOST_TOKENS = 512


@cache
def encoder(model: str) -> tuple[Any, Any]:
    tokenizer = Tokenizer.from_file(hf_hub_download(model, "tokenizer.json"))
    tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
    return tokenizer.compile(), onnxruntime.InferenceSession(hf_hub_download(model, "onnx/model.onnx"))


def embed(model: str, text: str) -> list[float]:
    """Gives the mean of the tokens' vectors, as sentence-transformers does."""
    tokenizer, session = encoder(model)
    ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return [float(x) for x in session.run(None, inputs)[0][0].mean(axis=0)]


@cache
def listener(model: str) -> Any:  # noqa: ANN401 (the linter runs without the models' libraries)
    return onnx_asr.load_model(model)


def transcribe(model: str, recording: bytes) -> str:
    with wave.open(io.BytesIO(recording)) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), dtype=np.int16).astype(np.float32) / 2**15
        return str(listener(model).recognize(samples, sample_rate=file.getframerate(), language="en"))


@cache
def speaker(voice: str) -> Any:  # noqa: ANN401 (as above)
    locale, name, quality = voice.split("-")
    path = f"{locale[:2]}/{locale}/{name}/{quality}/{voice}.onnx"
    return PiperVoice.load(hf_hub_download(VOICES, path), hf_hub_download(VOICES, path + ".json"))


def speak(voice: str, text: str) -> bytes:
    """Gives WAV whatever was asked for, since MP3 would take an encoder."""
    audio = io.BytesIO()
    with wave.open(audio, "wb") as file:
        speaker(voice).synthesize_wav(text, file)
    return audio.getvalue()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.reply(b"ready")

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/v1/audio/transcriptions":
            form = BytesParser().parsebytes(f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + body)
            parts: dict[Any, Any] = {
                part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
                for part in form.walk()
            }
            self.reply(json.dumps({"text": transcribe(parts["model"].decode(), parts["file"])}).encode())
            return
        asked = json.loads(body)
        if self.path == "/v1/audio/speech":
            self.reply(speak(asked["voice"], asked["input"]))
            return
        data = [{"index": i, "embedding": embed(asked["model"], text)} for i, text in enumerate(asked["input"])]
        self.reply(json.dumps({"data": data}).encode())

    def reply(self, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    host, port = sys.argv[1].split(":")
    HTTPServer((host, int(port)), Handler).serve_forever()
