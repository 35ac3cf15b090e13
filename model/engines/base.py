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
    labels: np.ndarray  # [S]; indices into the scheme's labels
    scores: np.ndarray  # [S]


class Engine(ABC):
    """Keeps no state between calls, so threads can share one."""

    block = 16_384  # about how many characters to hand over at once

    def __init__(self, model: Model, transitions: np.ndarray) -> None:
        self.scheme, self.vocabulary = model.scheme, model.vocabulary
        # Softmax decoding is the same lattice with no transitions and no mask.
        self.transitions = {"crf": transitions, "softmax": np.zeros_like(transitions)}

    @abstractmethod
    def emissions(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> np.ndarray:
        """That decoder's tag scores, [N, T], with the penalties for each character's shape."""

    def find(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> Found:
        emissions = self.emissions(codes, shapes, offsets, decoder)
        transitions = self.transitions[decoder]
        path = lattice.viterbi(emissions, offsets, transitions)
        bounds, labels = spans_on(path, offsets, self.scheme)
        scores = lattice.span_scores(
            emissions, offsets, transitions, self.scheme.extends, path, bounds
        )
        return Found(bounds, labels, scores)


def spans_on(
    path: np.ndarray, offsets: np.ndarray, scheme: Scheme
) -> tuple[np.ndarray, np.ndarray]:
    bounds = lattice.read_spans(path, offsets, scheme.opens, scheme.closes, scheme.extends)
    return bounds, scheme.label_of[path[bounds[:, 0]]]
