"""Load a part that holds a neural network and its tokenizer."""

import re
import threading
from functools import cache
from typing import Any

import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from vocabgen.assets.parts import path

SURROGATE = re.compile("[\ud800-\udfff]")


class Network:
    """A BERT-like model. Threads may share it."""

    def __init__(self, part: str) -> None:
        folder = path(part)
        self.tokenizer = Tokenizer.from_file(folder / "tokenizer.json").compile()
        self.cls, self.sep, self.mask, self.unknown = self.tokenizer.encode(
            "[CLS] [SEP] [MASK] [UNK]", add_special_tokens=False, padding=None
        ).ids
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # Idle threads would otherwise spin, and take the cores from other readings and processes.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.disable_telemetry_events()
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, providers=["CPUExecutionProvider"]
        )

    def pieces(self, text: str) -> list[int]:
        """The ids of a text's word pieces. A "[MASK]" in it is only text."""
        return self.tokenizer.encode(
            SURROGATE.sub(" ", text),
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        ).ids

    def run(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """The outputs for one sequence."""
        return [output[0] for output in self._session.run(None, inputs)]


_lock = threading.Lock()
_load = cache(Network)


def network(part: str) -> Network:
    """A part's network, loaded once however many threads ask at the same time."""
    with _lock:
        return _load(part)
