"""How far to believe a match: the dictionary multiplies the odds that the lattice gives it.

A match has to pass three doubts, and its score is the product of what is left after each. A long
term seldom turns up by chance, so its length multiplies the odds against the last two.
"""

from collections.abc import Callable

import numpy as np

from model import pieces
from model.engines.base import Engine
from model.kernels import lattice
from model.kernels.jit import jit
from model.shapes import shapes_of

ACCEPTED = 0.5

_NOT_INSIDE = 30.0  # that it is part of a longer span
_WHOLE = np.array([0, 3, 50, 3e3, 1e6, 1e9])  # that its edges cut words; by length
_NAME = np.array([0, 30, 3e4, 3e6, 1e9, 1e12])  # that it is an ordinary word here; by length

_SHORT = 3  # the segmenter is asked about terms of up to this length,
_CONTEXT = 4  # with this many characters on each side


def _updated(chance: np.ndarray, factor: np.ndarray | float) -> np.ndarray:
    return factor * chance / (factor * chance + 1 - chance)


def weigh(
    chances: np.ndarray,
    bounds: np.ndarray,
    named: np.ndarray,
    word_edges: Callable[[np.ndarray], np.ndarray] | None,
) -> np.ndarray:
    """Each match's score, from `read`'s chances. `named`: the model knows this kind of thing."""
    edges, inside, name = chances.T.clip(0, 1)
    lengths = np.minimum(bounds[:, 1] - bounds[:, 0], len(_WHOLE) - 1)
    scores = _updated(1 - inside, _NOT_INSIDE) * np.where(named, _updated(name, _NAME[lengths]), 1)
    if word_edges:
        # An entity model knows nothing of the words outside its entities.
        ask = (lengths <= _SHORT) & (scores > ACCEPTED) & (name * edges < ACCEPTED)
        if ask.any():
            edges[ask] *= word_edges(bounds[ask])
    return scores * _updated(edges, _WHOLE[lengths])


def read(
    engine: Engine, emissions: np.ndarray, offsets: np.ndarray, decoder: str, bounds: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each match, the chances of both edges, of a span around it, and of its being in spans,
    [M, 3]; and its likeliest label."""
    scheme = engine.scheme
    marginals = lattice.marginals(emissions, offsets, engine.transitions[decoder], bounds)
    return _read(marginals, offsets, scheme.continues, scheme.label_of, bounds)


@jit
def _read(
    marginals: np.ndarray,
    offsets: np.ndarray,
    continues: np.ndarray,
    label_of: np.ndarray,
    bounds: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    chances, labels = np.empty((len(bounds), 3)), np.empty(len(bounds), np.int64)
    votes = np.empty(label_of[-1] + 1)
    b = 0
    for m in range(len(bounds)):
        start, end = bounds[m, 0], bounds[m, 1]
        while offsets[b + 1] <= start:
            b += 1
        edges, unbroken, name = 1.0, 1.0, 1.0
        votes[:] = 0
        for t in range(start, min(end + 1, offsets[b + 1])):
            edge, spanned = marginals[t, 0], 0.0
            for j in range(1, len(label_of)):
                edge += marginals[t, j] * (not continues[j] or t == offsets[b])
                spanned += marginals[t, j]
                votes[label_of[j]] += marginals[t, j] * (t < end)
            if start < t < end:
                unbroken = min(unbroken, 1 - edge)
            else:
                edges *= edge
            if t < end:
                name *= spanned ** (1 / (end - start))
        chances[m, 0], chances[m, 1], chances[m, 2] = edges, min(unbroken, 1 - edges), name
        labels[m] = votes.argmax()
    return chances, labels


def word_edges(
    load: Callable[[], Engine], codes: np.ndarray, offsets: np.ndarray, bounds: np.ndarray
) -> np.ndarray:
    """The chance that both edges of each match are edges of words."""
    piece = offsets.searchsorted(bounds[:, 0], "right")
    windows = (bounds + np.array([-_CONTEXT, _CONTEXT])).clip(
        offsets[piece - 1, None], offsets[piece, None]
    )
    near, near_offsets = pieces.pack(codes, windows)
    segmenter, shapes = load(), shapes_of(near, near_offsets, words=True)
    emissions = segmenter.emissions(near, shapes, near_offsets, "crf")
    moved = bounds + (near_offsets[:-1] - windows[:, 0])[:, None]
    return read(segmenter, emissions, near_offsets, "crf", moved)[0][:, 0]


@jit
def apart(bounds: np.ndarray, order: np.ndarray, size: int) -> np.ndarray:
    """Takes matches in that order, each unless it overlaps one already taken."""
    free, taken = np.ones(size, np.bool_), np.zeros(len(bounds), np.bool_)
    for m in order:
        if free[bounds[m, 0] : bounds[m, 1]].all():
            free[bounds[m, 0] : bounds[m, 1]], taken[m] = False, True
    return taken
