"""Serves a small real vision model behind OpenAI's chat route, for the live tests. Nothing holds its reply to a schema."""

import base64
import io
import json
import sys
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from PIL import Image
from transformers import AutoModelForImageTextToText, AutoProcessor

# Two cores take minutes over more than this.
MOST_TOKENS, LONGEST_EDGE = 200, 1024


@cache
def load(name: str) -> tuple[Any, Any]:
    processor = AutoProcessor.from_pretrained(name, size={"longest_edge": LONGEST_EDGE})
    return processor, AutoModelForImageTextToText.from_pretrained(name, dtype="float32")


def convert(part: dict[str, Any]) -> dict[str, Any]:
    if part["type"] == "text":
        return part
    data = base64.b64decode(part["image_url"]["url"].partition(",")[2])
    return {"type": "image", "image": Image.open(io.BytesIO(data))}


def answer(asked: dict[str, Any]) -> str:
    processor, model = load(asked["model"])
    messages = []
    for message in asked["messages"]:
        content = message["content"]
        parts = [{"type": "text", "text": content}] if isinstance(content, str) else content
        messages.append({"role": message["role"], "content": [convert(part) for part in parts]})
    inputs = processor.apply_chat_template(
        messages, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
    )
    tokens = model.generate(**inputs, max_new_tokens=MOST_TOKENS, do_sample=False)
    return str(processor.decode(tokens[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()

    def do_POST(self) -> None:
        text = answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        print(json.dumps(text), flush=True)
        chunk = {"choices": [{"index": 0, "delta": {"content": text}, "finish_reason": "stop"}]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())


if __name__ == "__main__":
    host, port = sys.argv[1].split(":")
    HTTPServer((host, int(port)), Handler).serve_forever()
