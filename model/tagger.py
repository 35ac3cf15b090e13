"""Strings in, Docs out."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import chain
from typing import Any

import numpy as np

from model import blocks, store
from model.device import resolve_device
from model.dictionary.engine import GuidedEngine
from model.dictionary.entries import Sources, read_entries
from model.doc import Doc
from model.engines.base import Engine
from model.errors import ZitagError
from model.explanation import Explanation
from model.kernels import lattice
from model.passage import Passage
from model.shapes import force_starts

MAX_READINGS = 1000


def load(
    model: str | os.PathLike[str] = "ner",
    device: str = "auto",
    threads: int = 1,
    dictionary: Sources | None = None,
    strict: bool = False,
) -> "Tagger":
    """Loads a shipped model by name, or a model folder.

    `device` is auto, cpu, cuda or cuda:N. `threads` caps the threads that tagging uses.
    `dictionary` and `strict` are as in `Tagger.with_dictionary`.
    """
    tagger = Tagger(store.read(store.locate(model)), device, threads)
    return tagger if dictionary is None else tagger.with_dictionary(dictionary, strict)


class Tagger:
    """Made by `load`. Safe to share between threads, and to pickle."""

    def __init__(self, model: store.Model, device: str = "auto", threads: int = 1) -> None:
        if not isinstance(threads, int) or threads < 1:
            raise ZitagError(f"threads is {threads!r}; use a whole number, 1 or more")
        self._arguments = model, device, threads
        self._threads = threads
        self.card = model.card
        self.device = resolve_device(device)
        self._network = _engine(model, self.device)
        self.__setstate__(([], False))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tagger, self._arguments, self._dictionary

    def __setstate__(self, dictionary: tuple[list[tuple[str, str]], bool]) -> None:
        self._dictionary = dictionary
        self._engine = self._guided(self._network)
        self._segmenter = self._engine if self._engine.scheme.words else None
        self.labels = self._engine.labels

    def with_dictionary(self, dictionary: Sources, strict: bool = False) -> "Tagger":
        """A Tagger that shares this one's network, with these terms in place of any it had.

        Give a mapping of terms to labels, a file, or a list of those, in which the later win.
        A match is evidence that the decoder weighs; `strict` forces every match instead.
        """
        tagger = object.__new__(Tagger)
        vars(tagger).update(vars(self))
        tagger.__setstate__((read_entries(dictionary, self._network.labels), strict))
        return tagger

    def fingerprint(self) -> str:
        """A digest of the model and the dictionary, by which stored results can be told apart."""
        model = self._arguments[0]
        words = model.vocabulary
        names = [model.scheme.tags, words.folding.source, words.chars, words.bigrams]
        digest = hashlib.sha256(json.dumps([names, self._dictionary]).encode())
        for name in sorted(model.weights):
            digest.update(model.weights[name].tobytes())
        return digest.hexdigest()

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

    def readings(self, text: str, n: int = 5) -> list[tuple[Doc, float]]:
        """The CRF's n best readings of the whole text, best first, each with its probability."""
        if not (isinstance(n, int) and 1 <= n <= MAX_READINGS):
            raise ZitagError(f"n is {n!r}; use a whole number from 1 to {MAX_READINGS}")
        if not text:
            return [(self(text), 1.0)]
        passage = Passage([text])
        return [
            (Doc(text, passage.spans(rows, scores, self.labels)[0]), probability)
            for rows, scores, probability in passage.readings(self._engine, n)
        ]

    def explain(self, text: str) -> list[Explanation]:
        """Both decoders' scores and tags for each piece of the text, in order. Windows overlap."""
        engine, passage = self._engine, Passage([text])
        transitions = np.where(engine.scheme.legal, engine.transitions["crf"], -np.inf)
        shapes, explanations = passage.shapes(engine), []
        attends = self._arguments[0].network.attention
        for index, (start, end) in enumerate(passage.pieces.tolist()):
            piece = passage.pack(shapes, index, index + 1)
            scores = [engine.emissions(*piece, decoder) for decoder in engine.transitions]
            crf, softmax = (
                lattice.viterbi(emissions, piece[2], moves).tolist()
                for emissions, moves in zip(scores, engine.transitions.values(), strict=True)
            )
            attention = engine.attention(piece[0], piece[2]) if attends else None
            found = transitions, crf, softmax, scores[0], scores[1], attention
            explanations.append(Explanation(start, text[start:end], engine.scheme.tags, *found))
        return explanations

    def _prepare(self, decoder: str, words: bool) -> Engine | None:
        """Checks the decoder, and returns the engine for words if they are wanted."""
        if decoder not in self._engine.transitions:
            raise ZitagError(f"unknown decoder {decoder!r}; use crf or softmax")
        if words and self._segmenter is None:
            self._segmenter = self._guided(_segmenter(self.device))
        return self._segmenter if words else None

    def _guided(self, network: Engine) -> Engine:
        entries, strict = self._dictionary
        if not entries:
            return network
        return GuidedEngine(network, entries, strict, partial(_segmenter, self.device))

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
        return list(map(Doc, texts, spans, passage.spans(rows, scores, segmenter.labels)))


@cache
def _segmenter(device: str) -> Engine:
    return _engine(store.read(store.locate("seg")), device)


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
