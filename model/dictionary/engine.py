"""An engine whose lattice takes in a dictionary's matches."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from model.dictionary import evidence
from model.dictionary.entries import ANY, WORD
from model.dictionary.matcher import Matcher
from model.engines.base import NOTHING, Engine, Found
from model.scheme import FORBIDDEN

_ANY, _IGNORED = -1, -2  # in place of a label's index


class GuidedEngine(Engine):
    """A match that is accepted is fixed in the lattice, and the rest is decoded around it."""

    def __init__(
        self,
        engine: Engine,
        entries: Sequence[tuple[str, str]],
        strict: bool,
        segmenter: Callable[[], Engine],
    ) -> None:
        self.scheme, self.transitions, self.block = engine.scheme, engine.transitions, engine.block
        self._engine, self._strict, self._segmenter = engine, strict, segmenter
        given = dict.fromkeys(label for _, label in entries)
        numbers = dict.fromkeys(given, _ANY)
        self.labels = engine.labels
        if self.labels != (WORD,):  # to a segmenter, every term is just a word
            self.labels += tuple(x for x in given if x not in (*engine.labels, ANY, WORD))
            numbers[WORD] = _ANY if self.scheme.words else _IGNORED
            numbers |= {label: index for index, label in enumerate(self.labels)}
        self._matcher = Matcher((term, numbers[label]) for term, label in entries)

    def emissions(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> np.ndarray:
        return self.lattice(codes, shapes, offsets, decoder)[0]

    def attention(self, codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        return self._engine.attention(codes, offsets)

    def lattice(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> tuple[np.ndarray, Found]:
        emissions = self._engine.emissions(codes, shapes, offsets, decoder)
        matches = self._matcher(codes, shapes, offsets)
        matches = matches[matches[:, 2] != _IGNORED]
        if not len(matches):
            return emissions, NOTHING
        bounds, labels = matches[:, :2].copy(), matches[:, 2]
        chances, likeliest = evidence.read(self, emissions, offsets, decoder, bounds)
        known = labels < len(self.scheme.labels)
        scores = np.ones(len(bounds))
        if not self._strict:
            ask = partial(evidence.word_edges, self._segmenter, codes, offsets)
            scores = evidence.weigh(chances, bounds, known, None if self.scheme.words else ask)
        order = np.lexsort([-scores, bounds[:, 0] - bounds[:, 1]])  # the longest first
        taken = evidence.apart(bounds, order[scores[order] > evidence.ACCEPTED], len(codes))
        labels = np.where(labels == _ANY, likeliest, labels)
        # The network has no tags for a new label, so the likeliest of its own stand in.
        self._fix(emissions, offsets, bounds[taken], np.where(known, labels, likeliest)[taken])
        return emissions, Found(bounds[taken], labels[taken], scores[taken])

    def _fix(
        self, emissions: np.ndarray, offsets: np.ndarray, bounds: np.ndarray, labels: np.ndarray
    ) -> None:
        after = bounds[offsets[offsets.searchsorted(bounds[:, 1])] > bounds[:, 1], 1]
        emissions[after[:, None], np.flatnonzero(self.scheme.continues)] = FORBIDDEN
        rows, tags = self.scheme.tags_of(bounds, labels)
        emissions[rows] = FORBIDDEN
        emissions[rows, tags] = 0
