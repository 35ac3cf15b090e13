"""Runs a BQRNN on the CPU with no torch: table rows, int8 products and fused kernels."""

from itertools import pairwise

import numpy as np
from threadpoolctl import threadpool_limits

from model.engines.base import Engine
from model.engines.int8 import Products
from model.kernels import tuned
from model.kernels.lookup import MATCH_BITS
from model.scheme import FORBIDDEN
from model.store import Model
from model.vocab import Features

Weights = dict[str, np.ndarray]

_TILE_BYTES = 1 << 20  # of gates at a time, so that they stay in cache


class _Layer:
    """The first layer is linear in the characters' vectors, so that part of it is a table."""

    def __init__(self, weights: Weights, depth: int, window: int, inputs: int) -> None:
        names = [f"encoder.layers.{depth}.{side}" for side in range(2)]
        self._window = window
        self._biases = np.stack([weights[f"{name}.bias"] for name in names])
        gates = self._biases.shape[1]
        taps = np.stack([weights[f"{name}.weight"] for name in names]).reshape(2, gates, window, -1)
        table = np.zeros((2, 0, 0, gates), np.float32)
        if depth == 0:
            chars = weights["embedding.chars"]
            of_chars, taps = np.split(taps, [chars.shape[1]], axis=3)
            with threadpool_limits(1):
                table = chars @ np.ascontiguousarray(of_chars.transpose(0, 2, 3, 1))
        self._table_scale = np.float32(max(table.max(initial=1), -table.min(initial=0)) / 32_000)
        table /= self._table_scale
        self._table = np.rint(table, out=table).astype(np.int16)
        taps = np.pad(taps, [(0, 0)] * 3 + [(0, inputs - taps.shape[3])])
        self._products = Products(list(taps.reshape(2, gates, -1)))

    def add(
        self, x: np.ndarray, chars: np.ndarray, offsets: np.ndarray, states: np.ndarray
    ) -> None:
        rows, scales = tuned.quantise(x, offsets, self._window)
        forward, backward = self._products(rows)
        tuned.pool(
            (forward, backward), scales, self._products.scales, self._biases,
            self._table, self._table_scale, chars, offsets, states,
        )  # fmt: skip


class TunedEngine(Engine):
    def __init__(self, model: Model) -> None:
        weights = {name: array.astype(np.float32) for name, array in model.weights.items()}
        super().__init__(model, _transitions(weights, model.scheme.legal))
        self._width = 2 * model.network.hidden
        self._tile = max(1, _TILE_BYTES // (12 * self._width))
        self._bigrams = weights.get("embedding.bigrams", np.zeros((1, 0), np.float32))
        # A product needs an input, so a network without matches gets a column of zeros.
        self._matches = tuned.by_remainder(
            weights.get("embedding.matches", np.zeros((MATCH_BITS, 1)))
        )
        first = self._bigrams.shape[1] + self._matches.shape[1]
        self._layers = [
            _Layer(weights, depth, window, self._width if depth else first)
            for depth, window in enumerate(model.network.windows)
        ]
        # Attention only scales a state, so one product serves it and the output layer.
        none = np.zeros(0, np.float32)
        project = weights.get("attention.project.weight", none.reshape(0, self._width))
        self._project_bias = weights.get("attention.project.bias", none)
        self._context = weights.get("attention.context", none)
        matrices, biases = (np.split(weights[f"head.scores.{x}"], 2) for x in ("weight", "bias"))
        self._heads = {
            decoder: (Products([np.concatenate([project, matrix])]), bias + model.scheme.penalties)
            for decoder, matrix, bias in zip(("crf", "softmax"), matrices, biases, strict=True)
        }

    def emissions(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> np.ndarray:
        features = self.vocabulary.features(codes, offsets)
        emissions = np.empty((len(codes), len(self.scheme.tags)), np.float32)
        if len(codes) <= self._tile:
            self._run(features, shapes, decoder, emissions)
            return emissions
        edges = np.searchsorted(offsets, np.arange(0, len(codes), self._tile)).tolist()
        for first, last in pairwise(sorted({*edges, len(offsets) - 1})):
            rows = slice(offsets[first], offsets[last])
            tile = Features(
                offsets[first : last + 1] - rows.start, *(x[rows] for x in features[1:])
            )
            self._run(tile, shapes[rows], decoder, emissions[rows])
        return emissions

    def attention(self, codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        lengths = np.diff(offsets)
        weights = self._encode(self.vocabulary.features(codes, offsets), "crf")[2]
        return weights / lengths.repeat(lengths)

    def _run(self, features: Features, shapes: np.ndarray, decoder: str, out: np.ndarray) -> None:
        products, scales, weights = self._encode(features, decoder)
        head, bias = self._heads[decoder]
        scales *= weights
        tuned.emit(products, scales, head.scales[0], len(self._context), bias, shapes, out)

    def _encode(self, features: Features, decoder: str) -> tuple[np.ndarray, ...]:
        """The output layer's products, their rows' scales, and each row's weight, n α."""
        offsets, chars, bigrams, matches, _ = features
        x = tuned.embed(bigrams, matches, self._bigrams, self._matches)
        states = np.zeros((len(chars), self._width), np.float32)
        for layer in self._layers:
            layer.add(x, chars, offsets, states)
            x = states
        head = self._heads[decoder][0]
        rows, (scales,) = tuned.quantise(states, offsets, 1)
        (products,), (columns,) = head(rows), head.scales
        weights = tuned.attend(
            products, scales, columns, self._project_bias, self._context, offsets
        )
        return products, scales, weights


def _transitions(weights: Weights, legal: np.ndarray) -> np.ndarray:
    transitions = np.pad(weights["head.crf.transitions"], (0, 1))
    transitions[-1, :-1] = weights["head.crf.start_transitions"]
    transitions[:-1, -1] = weights["head.crf.end_transitions"]
    return np.where(legal, transitions, np.float32(FORBIDDEN))
