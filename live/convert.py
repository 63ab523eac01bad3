"""Convert a Hugging Face model to a four-bit GGUF file, which llama.cpp and Ollama read.

llama.cpp's own converter needs PyTorch. This one knows SmolLM2 and SmolLM3,
and refuses a model that it would get wrong.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

Document = dict[str, Any]

ARCHITECTURES = {"llama": gguf.MODEL_ARCH.LLAMA, "smollm3": gguf.MODEL_ARCH.SMOLLM3}

# Q4_0 has fast kernels on every processor. The embeddings also choose each word, so they keep more bits.
LAYERS = gguf.GGMLQuantizationType.Q4_0
EMBEDDINGS = gguf.GGMLQuantizationType.Q8_0

LLAMA_3_WORDS = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# llama.cpp knows each way of splitting text into words by a name, and has no
# general form. These are keyed by the steps of the tokenizer's own pre-tokenizer.
SPLITTERS: dict[tuple[str, ...], str] = {
    ("Digits", "ByteLevel"): "smollm",
    (LLAMA_3_WORDS, "ByteLevel"): "llama-bpe",
}


class UnsupportedError(Exception):
    """The model needs something that this converter does not do."""


def read(path: Path) -> Document:
    document: Document = json.loads(path.read_text(encoding="utf-8"))
    return document


def add_dimensions(writer: gguf.GGUFWriter, config: Document) -> None:
    if config.get("rope_scaling"):
        raise UnsupportedError("it scales its positions (rope_scaling)")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    writer.add_vocab_size(config["vocab_size"])
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)


def splitter(tokenizer: Document) -> str:
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    key = tuple(step.get("pattern", {}).get("Regex", step["type"]) for step in steps)
    if tokenizer["model"]["type"] != "BPE" or key not in SPLITTERS:
        raise UnsupportedError("its tokenizer is of an unknown kind")
    return SPLITTERS[key]


def add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: Document) -> None:
    tokenizer = read(folder / "tokenizer.json")
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitter(tokenizer))

    tokens = [f"[PAD{number}]" for number in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(tokens)
    for text, number in tokenizer["model"]["vocab"].items():
        tokens[number], kinds[number] = text, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        # Control tokens are left out of a reply, so <think> must not become one.
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]], kinds[added["id"]] = added["content"], kind
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in merges])

    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)  # the chat template writes all that comes first
    writer.add_chat_template(chat_template(folder))


def chat_template(folder: Path) -> str:
    if (file := folder / "chat_template.jinja").exists():
        return file.read_text(encoding="utf-8")
    template = read(folder / "tokenizer_config.json").get("chat_template")
    if not isinstance(template, str):
        raise UnsupportedError("it has no chat template")
    return template


def tensors(file: Path) -> Iterator[tuple[str, NDArray[np.uint16]]]:
    """Yield a safetensors file's tensors as raw bits, since NumPy has no bfloat16."""
    data = np.memmap(file, dtype=np.uint8, mode="r")
    body = 8 + int.from_bytes(data[:8].tobytes(), "little")
    header = json.loads(data[8:body].tobytes())
    header.pop("__metadata__", None)
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            raise UnsupportedError(f"{name} is {entry['dtype']}, not BF16")
        start, end = entry["data_offsets"]
        yield name, data[body + start : body + end].view(np.uint16).reshape(entry["shape"])


def interleave(weights: NDArray[np.uint16], heads: int) -> NDArray[np.uint16]:
    """Reorder each head's rows: Hugging Face rotates its two halves, llama.cpp adjacent pairs."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def widen(bits: NDArray[np.uint16]) -> NDArray[np.float32]:
    """A bfloat16 is the top half of a float32."""
    return np.left_shift(bits, 16, dtype=np.uint32).view(np.float32)


def quantise(bits: NDArray[np.uint16], kind: gguf.GGMLQuantizationType) -> NDArray[np.uint8]:
    """Work on a few rows at a time, which keeps them in the processor's cache."""
    rows = 64
    return np.concatenate([gguf.quantize(widen(bits[at : at + rows]), kind) for at in range(0, len(bits), rows)])


def add_weights(writer: gguf.GGUFWriter, folder: Path, config: Document) -> None:
    files = sorted(folder.glob("model*.safetensors"))
    if not files:
        raise UnsupportedError("it has no model*.safetensors file")
    names = gguf.get_tensor_name_map(ARCHITECTURES[config["model_type"]], config["num_hidden_layers"])
    rotated = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for file in files:
        for source, bits in tensors(file):
            name = names.get_name(source, try_suffixes=(".weight",))
            if name is None:
                raise UnsupportedError(f"it has an unknown tensor, {source}")
            if bits.ndim == 1:  # a norm
                writer.add_tensor(name, widen(bits))
                continue
            heads = rotated.get(source.split(".")[-2])
            kind = LAYERS if name.startswith("blk.") else EMBEDDINGS
            writer.add_tensor(name, quantise(interleave(bits, heads) if heads else bits, kind), raw_dtype=kind)


def convert(folder: Path, output: Path) -> None:
    config = read(folder / "config.json")
    if config.get("model_type") not in ARCHITECTURES:
        raise UnsupportedError(f"its type is {config.get('model_type')}, not {' or '.join(ARCHITECTURES)}")
    writer = gguf.GGUFWriter(output, gguf.MODEL_ARCH_NAMES[ARCHITECTURES[config["model_type"]]])
    writer.add_name(folder.name)
    add_dimensions(writer, config)
    add_tokenizer(writer, folder, config)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the model as downloaded")
    parser.add_argument("output", type=Path, help="the GGUF file to write")
    arguments = parser.parse_args()
    try:
        convert(arguments.folder, arguments.output)
    except (UnsupportedError, OSError) as error:
        sys.exit(f"Cannot convert {arguments.folder}: {error}.")


if __name__ == "__main__":
    main()
