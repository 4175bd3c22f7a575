"""The ONNX graph against DistilBERT written plainly in NumPy, on small random weights."""

import math
import zlib

import numpy as np
import onnxruntime

from vocabgen.assets.masked import HEADS, LAYERS, Graph

WIDTH, INNER, WORDS = 48, 96, 200
SHAPES = {
    "word_embeddings.weight": (WORDS, WIDTH),
    "position_embeddings.weight": (32, WIDTH),
    "lin1.weight": (INNER, WIDTH),
    "lin1.bias": (INNER,),
    "lin2.weight": (WIDTH, INNER),
    "vocab_projector.bias": (WORDS,),
    "_lin.weight": (WIDTH, WIDTH),
    "vocab_transform.weight": (WIDTH, WIDTH),
}


def read(name):
    shape = next((shape for end, shape in SHAPES.items() if name.endswith(end)), (WIDTH,))
    values = np.random.default_rng(zlib.crc32(name.encode())).normal(0, 0.12, shape)
    return (values + name.lower().endswith("norm.weight")).astype(np.float32)


def dense(x, name):
    return x @ read(f"{name}.weight").T + read(f"{name}.bias")


def norm(x, name):
    x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
    return x * read(f"{name}.weight") + read(f"{name}.bias")


def gelu(x):
    return x * (1 + np.vectorize(math.erf)(x / 2**0.5)) / 2


def softmax(x):
    return np.exp(x) / np.exp(x).sum(-1, keepdims=True)


def reference(ids):
    words = read("distilbert.embeddings.word_embeddings.weight")
    x = words[ids] + read("distilbert.embeddings.position_embeddings.weight")[: len(ids)]
    x = norm(x, "distilbert.embeddings.LayerNorm")
    for number in range(LAYERS):
        layer = f"distilbert.transformer.layer.{number}"
        q, k, v = (
            dense(x, f"{layer}.attention.{part}_lin").reshape(len(ids), HEADS, -1).swapaxes(0, 1)
            for part in "qkv"
        )
        heard = (softmax(q @ k.mT / q.shape[-1] ** 0.5) @ v).swapaxes(0, 1).reshape(x.shape)
        x = norm(x + dense(heard, f"{layer}.attention.out_lin"), f"{layer}.sa_layer_norm")
        inner = gelu(dense(x, f"{layer}.ffn.lin1"))
        x = norm(x + dense(inner, f"{layer}.ffn.lin2"), f"{layer}.output_layer_norm")
    head = norm(gelu(dense(x, "vocab_transform")), "vocab_layer_norm")
    return np.log(softmax(head @ words.T + read("vocab_projector.bias"))), x, head


def test_the_graph_computes_distilbert():
    ids, positions = np.arange(5, 185, 9), np.array([0, 7, 19])
    session = onnxruntime.InferenceSession(Graph(read).model().SerializeToString())
    outputs = session.run(None, {"ids": ids[None], "positions": positions})
    for output, expected in zip(outputs, reference(ids), strict=True):
        assert np.abs(output[0] - expected[positions]).mean() < 0.05 * expected.std()
