"""Build an int8 ONNX graph of DistilBERT from its published weights, without PyTorch.

The graph reads one sequence, `ids`, and gives `logp` (over the vocabulary) and `hidden` at each of
`positions` alone. It also gives `head`, from which the arrays beside it give any one piece's logit.
"""

import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from vocabgen.assets.sources import DISTILBERT, hub_file

LAYERS = 6
HEADS = 12
EPSILON = 1e-12
FUSED = "com.microsoft"
WORDS, WORD_BIASES = "distilbert.embeddings.word_embeddings.weight", "vocab_projector.bias"
# Full 8-bit weights would overflow AVX2's 16-bit sums.
LINEAR_LIMIT = 63
Weights = NDArray[np.float32]


def build(folder: Path, scratch: Path) -> None:
    """Write model.onnx, tokenizer.json, and the last layer's rows, scales and biases."""
    hub_file(DISTILBERT, "tokenizer.json", scratch).rename(folder / "tokenizer.json")
    file = hub_file(DISTILBERT, "model.safetensors", scratch)

    def read(name: str) -> Weights:
        # Opening the file for each tensor keeps the others out of memory.
        with safe_open(file, "numpy") as tensors:
            return np.asarray(tensors.get_tensor(name))

    # Weights kept beside the graph are mapped rather than parsed, which loads sooner.
    model = Graph(read).model()
    onnx.save(model, folder / "model.onnx", save_as_external_data=True, location="weights")
    # onnx lets only the owner read it, which would spoil a cache that accounts share.
    shutil.copymode(folder / "model.onnx", folder / "weights")
    rows, scales = quantise(read(WORDS), LINEAR_LIMIT)
    np.save(folder / "rows.npy", rows)
    np.save(folder / "scales.npy", scales[:, 0])
    np.save(folder / "biases.npy", read(WORD_BIASES))


def quantise(rows: Weights, limit: int = 127) -> tuple[NDArray[np.int8], Weights]:
    """Integers within the limit, and a scale for each row."""
    scales = np.abs(rows).max(axis=1, keepdims=True) / limit
    scaled = rows / scales
    return scaled.round(out=scaled).astype(np.int8), scales


class Graph:
    """DistilBERT's layers, written out as ONNX nodes. A value is passed on by its name."""

    def __init__(self, read: Callable[[str], Weights]) -> None:
        self.read = read
        self.proto = helper.make_model(
            helper.make_graph([], "distilbert", [], []),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
            ir_version=9,
        )

    def model(self) -> onnx.ModelProto:
        """The whole network."""
        words = self.read(WORDS)
        state = self.embeddings(words)
        for layer in range(LAYERS):
            state = self.layer(state, f"distilbert.transformer.layer.{layer}", layer == LAYERS - 1)
        head = self.node("Gelu", self.dense(state, "vocab_transform"), domain=FUSED)
        head = self.node(
            "LayerNormalization", head, *self.parameters("vocab_layer_norm"), epsilon=EPSILON
        )
        logits = self.linear(head, words, self.read(WORD_BIASES))

        graph = self.proto.graph
        graph.node.append(helper.make_node("LogSoftmax", [logits], ["logp"]))
        graph.node.append(helper.make_node("Identity", [state], ["hidden"]))
        graph.node.append(helper.make_node("Identity", [self.rounded(head)], ["head"]))
        declare = helper.make_tensor_value_info
        graph.input.append(declare("ids", TensorProto.INT64, [1, "pieces"]))
        graph.input.append(declare("positions", TensorProto.INT64, ["slots"]))
        graph.output.append(declare("logp", TensorProto.FLOAT, [1, "slots", words.shape[0]]))
        for name in ("hidden", "head"):
            graph.output.append(declare(name, TensorProto.FLOAT, [1, "slots", words.shape[1]]))
        return self.proto

    def embeddings(self, words: Weights) -> str:
        """Each piece's vector plus that of its place."""
        places = self.constant(self.read("distilbert.embeddings.position_embeddings.weight")[None])
        length = self.node("Shape", "ids", start=1)
        zero, one = self.constant(np.array([0])), self.constant(np.array([1]))
        places = self.node("Slice", places, zero, length, one)
        return self.add_norm(self.look_up(words), places, "distilbert.embeddings.LayerNorm")

    def look_up(self, words: Weights) -> str:
        """The rows of `ids`."""
        values, scales = (self.node("Gather", self.constant(t), "ids") for t in quantise(words))
        return self.node("Mul", self.node("Cast", values, to=TensorProto.FLOAT), scales)

    def layer(self, state: str, name: str, last: bool) -> str:
        """One transformer block. Nothing reads the last one's output but at `positions`."""
        asking = self.node("Gather", state, "positions", axis=1) if last else state
        query = self.dense(asking, f"{name}.attention.q_lin")
        key, value = (self.dense(state, f"{name}.attention.{part}_lin") for part in "kv")
        heard = self.node("MultiHeadAttention", query, key, value, domain=FUSED, num_heads=HEADS)
        heard = self.dense(heard, f"{name}.attention.out_lin")
        state = self.add_norm(heard, asking, f"{name}.sa_layer_norm")
        inner = self.node("Gelu", self.dense(state, f"{name}.ffn.lin1"), domain=FUSED)
        return self.add_norm(
            self.dense(inner, f"{name}.ffn.lin2"), state, f"{name}.output_layer_norm"
        )

    def dense(self, value: str, name: str) -> str:
        """The linear layer of this name."""
        return self.linear(value, self.read(f"{name}.weight"), self.read(f"{name}.bias"))

    def linear(self, value: str, weight: Weights, bias: Weights) -> str:
        """`value @ weight.T + bias`, in int8."""
        values, scales = quantise(weight, LINEAR_LIMIT)
        scaled, peak = self.scaled(value)
        product = self.node(
            "DynamicQuantizeMatMul",
            scaled,
            self.constant(values.T),
            self.constant(scales[:, 0]),
            domain=FUSED,
        )
        return self.node("Add", self.node("Mul", product, peak), self.constant(bias))

    def scaled(self, value: str) -> tuple[str, str]:
        """Each piece's vector over its greatest magnitude, and that magnitude."""
        # The int8 product has one scale for its whole input, and a few pieces ([SEP], full stops)
        # have huge activations. Scaling each piece first makes the error a ninth as large.
        peak = self.node("ReduceMax", self.node("Abs", value), axes=[-1])
        return self.node("Div", value, peak), peak

    def rounded(self, value: str) -> str:
        """A value as `linear` takes it, so that a logit worked out later agrees with the graph."""
        scaled, peak = self.scaled(value)
        parts = [f"{scaled}_{part}" for part in ("bytes", "step", "zero")]
        self.proto.graph.node.append(helper.make_node("DynamicQuantizeLinear", [scaled], parts))
        return self.node("Mul", self.node("DequantizeLinear", *parts), peak)

    def add_norm(self, value: str, skip: str, name: str) -> str:
        """A residual sum, normalised."""
        gain, bias = self.parameters(name)
        return self.node(
            "SkipLayerNormalization", value, skip, gain, bias, domain=FUSED, epsilon=EPSILON
        )

    def parameters(self, name: str) -> list[str]:
        """A normalisation's gain and bias."""
        return [self.constant(self.read(f"{name}.{part}")) for part in ("weight", "bias")]

    def constant(self, array: NDArray[Any]) -> str:
        """Store an array in the graph."""
        name = f"constant{len(self.proto.graph.initializer)}"
        self.proto.graph.initializer.append(numpy_helper.from_array(array, name))
        return name

    def node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        """Apply an operator that has one output."""
        name = f"value{len(self.proto.graph.node)}"
        self.proto.graph.node.append(helper.make_node(operator, inputs, [name], **attributes))
        return name
