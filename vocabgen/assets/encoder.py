"""MiniLM, the sentence encoder, as it is published."""

from pathlib import Path

from vocabgen.assets.sources import MINILM, hub_file


def build(folder: Path, scratch: Path) -> None:
    """Write model.onnx and tokenizer.json."""
    hub_file(MINILM, "onnx/model_quantized.onnx", scratch).rename(folder / "model.onnx")
    hub_file(MINILM, "tokenizer.json", scratch).rename(folder / "tokenizer.json")
