"""Compare the int8 DistilBERT graph with a float one, on news sentences with a piece masked.

    python benchmarks/masked_precision.py

This downloads the float weights again (268 MB), as set-up does not keep them.
"""

import json
import random
import tempfile
import time
from pathlib import Path

import numpy as np
import onnxruntime
from safetensors.numpy import load_file

from vocabgen import assets
from vocabgen.assets.masked import Graph, Weights
from vocabgen.assets.network import network
from vocabgen.assets.sources import DISTILBERT, hub_file

SENTENCES = 200


class FloatGraph(Graph):
    """The same network with nothing rounded."""

    def look_up(self, words: Weights) -> str:
        return self.node("Gather", self.constant(words), "ids")

    def linear(self, value: str, weight: Weights, bias: Weights) -> str:
        product = self.node("MatMul", value, self.constant(weight.T))
        return self.node("Add", product, self.constant(bias))


def masked_sentences() -> list[dict[str, np.ndarray]]:
    """Inputs for the graph."""
    draw, model = random.Random(1), network("masked")
    articles = (assets.path("abc") / "articles.jsonl").read_text().splitlines()
    lines = [line for article in articles for line in json.loads(article)["text"].split("\n")]
    inputs = []
    for line in draw.sample([line for line in lines if 120 < len(line) < 220], SENTENCES):
        ids = [model.cls, *model.pieces(line), model.sep]
        slot = draw.randrange(1, len(ids) - 2)
        ids[slot] = model.mask
        inputs.append({"ids": np.array([ids]), "positions": np.array([slot])})
    return inputs


def main() -> None:
    """Print each graph's time on one core, and how far their predictions differ."""
    with tempfile.TemporaryDirectory() as scratch:
        weights = load_file(hub_file(DISTILBERT, "model.safetensors", Path(scratch)))
    inputs, results = masked_sentences(), []
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    for name, graph in (("float", FloatGraph), ("int8", Graph)):
        model = graph(weights.__getitem__).model().SerializeToString()
        session = onnxruntime.InferenceSession(model, options)
        start = time.process_time()
        results.append(np.array([session.run(["logp"], one)[0][0, 0] for one in inputs]))
        print(f"{name}: {(time.process_time() - start) / SENTENCES * 1000:.0f} ms a sentence")
    exact, rounded = results
    print(f"mean length: {np.mean([one['ids'].size for one in inputs]):.0f} pieces")
    print(f"KL divergence: {(np.exp(exact) * (exact - rounded)).sum(axis=1).mean():.3f}")
    print(f"same first choice: {(exact.argmax(axis=1) == rounded.argmax(axis=1)).mean():.0%}")


if __name__ == "__main__":
    main()
