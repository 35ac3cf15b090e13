"""What every engine offers, and decoding on the CPU."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from model.kernels import lattice
from model.scheme import Scheme
from model.store import Model


class Found(NamedTuple):
    """Spans, in order."""

    bounds: np.ndarray  # [S, 2]
    labels: np.ndarray  # [S]; indices into the engine's labels
    scores: np.ndarray  # [S]


NOTHING = Found(np.empty((0, 2), np.int64), np.empty(0, np.int64), np.empty(0))


class Engine(ABC):
    """Keeps no state between calls, so threads can share one."""

    block = 16_384  # about how many characters to hand over at once

    def __init__(self, model: Model, transitions: np.ndarray) -> None:
        self.scheme, self.vocabulary = model.scheme, model.vocabulary
        self.labels = model.scheme.labels
        # Softmax decoding is the same lattice with no transitions and no mask.
        self.transitions = {"crf": transitions, "softmax": np.zeros_like(transitions)}

    @abstractmethod
    def emissions(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> np.ndarray:
        """That decoder's tag scores, [N, T], with the penalties for each character's shape."""

    @abstractmethod
    def attention(self, codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """α for each character, [N], in a network that has attention."""

    def lattice(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> tuple[np.ndarray, Found]:
        """The emissions, and any spans that are fixed in them, so that every path has them."""
        return self.emissions(codes, shapes, offsets, decoder), NOTHING

    def find(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> Found:
        emissions, fixed = self.lattice(codes, shapes, offsets, decoder)
        path = lattice.viterbi(emissions, offsets, self.transitions[decoder])
        return self.read(path, emissions, fixed, offsets, decoder)

    def read(
        self,
        path: np.ndarray,
        emissions: np.ndarray,
        fixed: Found,
        offsets: np.ndarray,
        decoder: str,
    ) -> Found:
        """The spans on a path. Those that were fixed bring their own labels and scores."""
        bounds, labels = spans_on(path, offsets, self.scheme)
        scores = lattice.span_scores(
            emissions, offsets, self.transitions[decoder], self.scheme.extends, path, bounds
        )
        if fixed is not NOTHING:
            rows = bounds[:, 0].searchsorted(fixed.bounds[:, 0])
            labels[rows], scores[rows] = fixed.labels, fixed.scores
        return Found(bounds, labels, scores)


def spans_on(
    path: np.ndarray, offsets: np.ndarray, scheme: Scheme
) -> tuple[np.ndarray, np.ndarray]:
    bounds = lattice.read_spans(path, offsets, scheme.opens, scheme.closes, scheme.extends)
    return bounds, scheme.label_of[path[bounds[:, 0]]]
