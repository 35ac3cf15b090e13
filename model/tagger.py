"""Strings in, Docs out."""

import os
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from model import blocks, pieces, store
from model.device import resolve_device
from model.doc import Doc, Span
from model.engines.base import Engine
from model.errors import ZitagError
from model.explanation import Explanation
from model.kernels import lattice
from model.text import encode


def load(model: str | os.PathLike[str] = "ner", device: str = "auto", threads: int = 1) -> "Tagger":
    """Loads a shipped model by name, or a model folder.

    `device` is auto, cpu, cuda or cuda:N. `threads` caps the threads that tagging uses.
    """
    return Tagger(store.read(store.locate(model)), device, threads)


class Tagger:
    """Made by `load`. Safe to share between threads, and to pickle."""

    def __init__(self, model: store.Model, device: str = "auto", threads: int = 1) -> None:
        if not isinstance(threads, int) or threads < 1:
            raise ZitagError(f"threads is {threads!r}; use a whole number, 1 or more")
        self._arguments = model, device, threads
        self._threads = threads
        self.device = resolve_device(device)
        self.labels = model.scheme.labels
        self._engine = _engine(model, self.device)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, self._arguments

    def __call__(self, text: str, decoder: str = "crf") -> Doc:
        """Tags one text of any length. `decoder` is "crf" or "softmax"."""
        if not isinstance(text, str):
            raise TypeError(f"a text must be a str, not {type(text).__name__}; for many, use pipe")
        self._check(decoder)
        return self._tag([text], decoder, self._threads)[0]

    def pipe(self, texts: Iterable[str], decoder: str = "crf") -> Iterator[Doc]:
        """One Doc for each text, in order. It is lazy, but reads ahead to fill a batch."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; for one, call the tagger itself")
        self._check(decoder)
        groups = blocks.group(texts, self._engine.block)
        done = blocks.ordered_map(lambda group: self._tag(group, decoder, 1), groups, self._threads)
        return chain.from_iterable(done)

    def explain(self, text: str) -> list[Explanation]:
        """Both decoders' tags for each piece of the text, in order. Long windows overlap."""
        engine, codes = self._engine, encode(text)
        transitions = np.where(engine.scheme.legal, engine.transitions["crf"], -np.inf)
        explanations = []
        for start, end in pieces.cut(codes, np.array([len(codes)])).tolist():
            piece, offsets = codes[start:end].copy(), np.array([0, end - start])
            crf, softmax = (
                lattice.viterbi(engine.emissions(piece, offsets, decoder), offsets, moves).tolist()
                for decoder, moves in engine.transitions.items()
            )
            explanations.append(
                Explanation(start, text[start:end], engine.scheme.tags, transitions, crf, softmax)
            )
        return explanations

    def _check(self, decoder: str) -> None:
        if decoder not in self._engine.transitions:
            raise ZitagError(f"unknown decoder {decoder!r}; use crf or softmax")

    def _tag(self, texts: list[str], decoder: str, threads: int) -> list[Doc]:
        docs = [Doc(text, []) for text in texts]
        codes = encode("".join(texts))
        if not len(codes):
            return docs
        ends = list(accumulate(map(len, texts)))
        spans, scores = self._find(codes, pieces.cut(codes, np.array(ends)), decoder, threads)
        index = origin = 0
        for (start, end, label, _), score in zip(spans.tolist(), scores.tolist(), strict=True):
            while start >= ends[index]:
                origin = ends[index]
                index += 1
            start, end = start - origin, end - origin
            docs[index].spans.append(
                Span(start, end, self.labels[label], texts[index][start:end], score)
            )
        return docs

    def _find(
        self, codes: np.ndarray, cuts: np.ndarray, decoder: str, threads: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Rows of start, end, label and piece, and their scores. A long text goes in blocks."""

        def find(block: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
            first, last = block
            packed, offsets = pieces.pack(codes, cuts[first:last])
            found = self._engine.find(packed, offsets, decoder)
            spans = np.empty((len(found.scores), 4), np.int64)
            spans[:, :2], spans[:, 2] = found.bounds, found.labels
            pieces.unpack(spans, cuts[first:last], offsets)
            spans[:, 3] += first
            return spans, found.scores

        size = self._engine.block
        if len(codes) < 2 * size:
            spans, scores = find((0, len(cuts)))
        else:
            edges = [*np.searchsorted(cuts[:, 1], range(0, len(codes), size)).tolist(), len(cuts)]
            parts = blocks.ordered_map(find, pairwise(edges), threads)
            spans, scores = map(np.concatenate, zip(*parts, strict=True))
        keep = pieces.join(spans, cuts)
        return spans[keep], scores[keep]


def _engine(model: store.Model, device: str) -> Engine:
    """Imports only the engine that it needs: torch alone takes seconds."""
    if device != "cpu":
        from model.engines.gpu import GpuEngine

        return GpuEngine(model, device)
    if model.network.encoder == "bqrnn":
        from model.engines.tuned import TunedEngine

        return TunedEngine(model)
    from model.engines.plain import TorchEngine

    return TorchEngine(model)
