"""Strings in, Docs out."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np

from model import blocks, store
from model.device import resolve_device
from model.doc import Doc
from model.engines.base import Engine
from model.errors import ZitagError
from model.explanation import Explanation
from model.kernels import lattice
from model.passage import Passage
from model.shapes import force_starts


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

    def __call__(self, text: str, decoder: str = "crf", words: bool = False) -> Doc:
        """Tags one text of any length. `decoder` is "crf" or "softmax".

        `words` also fills `doc.words`, from the `seg` model. Every span's edge is a word's edge.
        """
        if not isinstance(text, str):
            raise TypeError(f"a text must be a str, not {type(text).__name__}; for many, use pipe")
        return self._tag([text], decoder, self._prepare(decoder, words), self._threads)[0]

    def pipe(
        self, texts: Iterable[str], decoder: str = "crf", words: bool = False
    ) -> Iterator[Doc]:
        """One Doc for each text, in order. It is lazy, but reads ahead to fill a batch."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; for one, call the tagger itself")
        tag = partial(
            self._tag, decoder=decoder, segmenter=self._prepare(decoder, words), threads=1
        )
        groups = blocks.group(texts, self._engine.block)
        return chain.from_iterable(blocks.ordered_map(tag, groups, self._threads))

    def explain(self, text: str) -> list[Explanation]:
        """Both decoders' tags for each piece of the text, in order. Long windows overlap."""
        engine, passage = self._engine, Passage([text])
        transitions = np.where(engine.scheme.legal, engine.transitions["crf"], -np.inf)
        shapes, explanations = passage.shapes(engine), []
        for index, (start, end) in enumerate(passage.pieces.tolist()):
            piece = passage.pack(shapes, index, index + 1)
            crf, softmax = (
                lattice.viterbi(engine.emissions(*piece, decoder), piece[2], moves).tolist()
                for decoder, moves in engine.transitions.items()
            )
            explanations.append(
                Explanation(start, text[start:end], engine.scheme.tags, transitions, crf, softmax)
            )
        return explanations

    def _prepare(self, decoder: str, words: bool) -> Engine | None:
        """Checks the decoder, and returns the engine for words if they are wanted."""
        if decoder not in self._engine.transitions:
            raise ZitagError(f"unknown decoder {decoder!r}; use crf or softmax")
        return self._segmenter if words else None

    @cached_property
    def _segmenter(self) -> Engine:
        if self._engine.scheme.name == "BIES":
            return self._engine
        return _engine(store.read(store.locate("seg")), self.device)

    def _tag(
        self, texts: list[str], decoder: str, segmenter: Engine | None, threads: int
    ) -> list[Doc]:
        passage = Passage(texts)
        rows, scores = passage.find(self._engine, passage.shapes(self._engine), decoder, threads)
        spans = passage.spans(rows, scores, self.labels)
        if segmenter is None:
            return list(map(Doc, texts, spans))
        shapes = passage.shapes(segmenter)
        force_starts(shapes, rows[:, :2].ravel())
        rows, scores = passage.find(segmenter, shapes, "crf", threads)
        return list(map(Doc, texts, spans, passage.spans(rows, scores, segmenter.scheme.labels)))


def _engine(model: store.Model, device: str) -> Engine:
    """Imports only the engine that it needs: torch alone takes seconds."""
    if device != "cpu":
        from model.engines.gpu import GpuEngine

        return GpuEngine(model, device)
    if model.network.tunable:
        from model.engines.tuned import TunedEngine

        return TunedEngine(model)
    from model.engines.plain import TorchEngine

    return TorchEngine(model)
