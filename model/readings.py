"""The n best paths through a lattice, each found as one departure from a better one."""

import heapq
from collections.abc import Iterator
from itertools import count

import numpy as np

from model.kernels import lattice
from model.scheme import FORBIDDEN


def best_paths(
    emissions: np.ndarray, offsets: np.ndarray, transitions: np.ndarray, n: int
) -> Iterator[tuple[np.ndarray, float]]:
    """Up to n legal paths through all the pieces together, and the probability of each.

    Read from the end, a path departs from its parent at one character, and is the best that it can
    be from there to the start. Its own children depart before that character, so none comes twice.
    """
    best = lattice.forward_best(emissions, offsets, transitions).astype(np.float64)
    size, edge = emissions.shape
    last = np.zeros(size, bool)
    last[offsets[1:] - 1] = True
    into = transitions[:edge].T.astype(np.float64)
    top = (best[last] + into[edge]).max(1).sum()
    log_top = top - lattice.log_partition(emissions, offsets, transitions)[0]
    path, loss, limit = lattice.viterbi(emissions, offsets, transitions), 0.0, size
    queue: list[tuple[float, int, np.ndarray, int]] = []
    arrival = count()
    for left in reversed(range(n)):
        yield path, min(float(np.exp(log_top - loss)), 1.0)
        choices = (best + into[np.where(last, edge, np.roll(path, -1))])[:limit]
        losses = np.take_along_axis(choices, path[:limit, None], 1) - choices
        losses[np.arange(limit), path[:limit]] = np.inf
        losses = losses.ravel()
        for cell in np.argpartition(losses, min(left, len(losses) - 1))[:left] if limit else []:
            if losses[cell] < -FORBIDDEN / 2:
                heapq.heappush(queue, (loss + losses[cell], next(arrival), path, int(cell)))
        if not queue:
            return
        loss, _, parent, cell = heapq.heappop(queue)
        path, (limit, tag) = parent.copy(), divmod(cell, edge)
        for t in range(limit, -1, -1):
            if path[t] == tag:
                break
            path[t], tag = tag, int((best[t - 1] + into[edge if last[t - 1] else tag]).argmax())
