"""Finds a dictionary's terms in packed text, whatever their width, case or script."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from model.kernels.jit import jit
from model.shapes import NO_EDGE, NO_END, NO_SPAN, NO_START
from model.text import CODE_POINTS, Folding, encode


@cache
def _folding() -> Folding:
    return Folding.build(digits=False)  # 波音737 isn't 波音787


class Matcher:
    """The terms are sorted, so those that share a prefix lie together, and that is the trie."""

    def __init__(self, entries: Iterable[tuple[str, int]]) -> None:
        """Each term has a number. Of two that are the same once folded, the later wins."""
        self._fold = _folding().table
        changes = str.maketrans(_folding().source, _folding().target)
        numbers = {term.translate(changes): number for term, number in entries}
        terms = sorted(numbers)
        self._numbers = np.array([numbers[term] for term in terms], np.int64)
        # Each term ends with a 0, which sorts before every character, since they are raised by 1.
        self._codes = encode("".join(f"{term}\0" for term in terms)) + 1
        edges = np.cumsum([0, *(len(term) + 1 for term in terms)])
        self._codes[edges[1:] - 1], self._starts = 0, edges[:-1]
        counts = np.bincount(self._codes[self._starts], minlength=CODE_POINTS + 1)
        self._by_first = counts.cumsum()

    def __call__(self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        """Rows of start, end and number, [M, 3], for every match that a span could be."""
        terms = self._codes, self._starts, self._by_first, self._numbers
        return _find(self._fold.take(codes), shapes, offsets, *terms)


@jit
def _bisect(terms: np.ndarray, starts: np.ndarray, low: int, high: int, at: int, code: int) -> int:
    """The first of those terms whose character `at` is above `code`."""
    while low < high:
        middle = (low + high) // 2
        if terms[starts[middle] + at] > code:
            high = middle
        else:
            low = middle + 1
    return low


@jit
def _find(
    codes: np.ndarray,
    shapes: np.ndarray,
    offsets: np.ndarray,
    terms: np.ndarray,
    starts: np.ndarray,
    by_first: np.ndarray,
    numbers: np.ndarray,
) -> np.ndarray:
    found = []
    for b in range(len(offsets) - 1):
        for start in range(offsets[b], offsets[b + 1]):
            if shapes[start] & (NO_START | NO_EDGE):
                continue
            low, high = by_first[codes[start]], by_first[codes[start] + 1]
            end = start + 1
            while low < high and not shapes[end - 1] & NO_SPAN:
                at = end - start
                if terms[starts[low] + at] == 0 and not shapes[end - 1] & (NO_END | NO_EDGE):
                    found.append((start, end, numbers[low]))
                if end == offsets[b + 1]:
                    break
                code = codes[end] + 1
                low = _bisect(terms, starts, low, high, at, code - 1)
                if low == high or terms[starts[low] + at] != code:
                    break
                high, end = _bisect(terms, starts, low, high, at, code), end + 1
    matches = np.empty((len(found), 3), np.int64)
    for m in range(len(found)):
        matches[m, 0], matches[m, 1], matches[m, 2] = found[m]
    return matches
