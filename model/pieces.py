"""Cuts texts into the pieces that a network reads, and joins the pieces' spans again.

A text is cut after each sentence end and line break. A stretch of more than WINDOW characters
with neither is read in windows that overlap. The rule looks at nothing but the text itself.
"""

import numpy as np

from model.kernels.jit import jit
from model.shapes import NO_END, NO_START

WINDOW = 512
OVERLAP = 96

_ENDS = tuple(map(ord, "。！？!?\n\r"))
_AFTER_END = _ENDS + tuple(map(ord, "”’」』）)"))


@jit
def cut(codes: np.ndarray, text_ends: np.ndarray) -> np.ndarray:
    """The start and end of each piece of some texts that lie end to end, [P, 2]."""
    pieces = np.empty((len(codes), 2), np.int64)
    count = start = 0
    for text_end in text_ends:
        while start < text_end:
            end, limit = start, min(text_end, start + WINDOW)
            while end < limit and codes[end] not in _ENDS:
                end += 1
            unbroken = end == limit and limit < text_end
            while end < limit and codes[end] in _AFTER_END:
                end += 1
            pieces[count, 0], pieces[count, 1] = start, end
            count += 1
            start = end - OVERLAP if unbroken else end
    return pieces[:count].copy()


@jit
def pack(codes: np.ndarray, pieces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pieces' characters end to end, and their offsets."""
    offsets = np.zeros(len(pieces) + 1, np.int64)
    for p in range(len(pieces)):
        offsets[p + 1] = offsets[p] + pieces[p, 1] - pieces[p, 0]
    packed = np.empty(offsets[-1], np.uint32)
    for p in range(len(pieces)):
        for i in range(offsets[p + 1] - offsets[p]):
            packed[offsets[p] + i] = codes[pieces[p, 0] + i]
    return packed, offsets


@jit
def pack_shapes(shapes: np.ndarray, pieces: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """A window may begin or end inside a word, and there a span has to be able to as well."""
    packed = np.empty(offsets[-1], np.uint8)
    for p in range(len(pieces)):
        for i in range(offsets[p + 1] - offsets[p]):
            packed[offsets[p] + i] = shapes[pieces[p, 0] + i]
        packed[offsets[p]] &= ~NO_START
        packed[offsets[p + 1] - 1] &= ~NO_END
    return packed


@jit
def unpack(spans: np.ndarray, pieces: np.ndarray, offsets: np.ndarray, first: int) -> None:
    """Moves spans, in place, from the pieces packed from `first` on to the texts."""
    p = 0
    for s in range(len(spans)):
        while spans[s, 0] >= offsets[p + 1]:
            p += 1
        spans[s, 0] += pieces[first + p, 0] - offsets[p]
        spans[s, 1] += pieces[first + p, 0] - offsets[p]
        spans[s, 3] = first + p


@jit
def join(spans: np.ndarray, pieces: np.ndarray, words: bool) -> np.ndarray:
    """Which spans to keep, given each one's piece: where windows overlap, one reading each side.

    The seam goes as near the middle of the overlap as it can without splitting a span of either
    window. If there is no such place, the earlier window's span wins, and a word that it overlaps
    is shortened in place, so that no character is lost.
    """
    keep = np.ones(len(spans), np.bool_)
    split = np.empty(OVERLAP, np.bool_)
    low = high = 0
    for p in range(1, len(pieces)):
        origin = pieces[p, 0]
        if origin >= pieces[p - 1, 1]:
            continue
        while low < len(spans) and spans[low, 3] < p - 1:
            low += 1
        while high < len(spans) and spans[high, 3] <= p:
            high += 1
        split[:] = False
        for s in range(low, high):
            split[max(spans[s, 0] + 1 - origin, 0) : max(spans[s, 1] - origin, 0)] = True
        seam = middle = OVERLAP // 2
        for distance in range(middle - 1, -1, -1):
            for place in (middle + distance, middle - distance):
                if not split[place]:
                    seam = place
        seam = taken = origin + seam
        for s in range(low, high):
            if spans[s, 3] == p:
                if words and spans[s, 0] < taken < spans[s, 1]:
                    spans[s, 0] = taken
                keep[s] = spans[s, 0] >= taken
            elif spans[s, 0] >= seam:
                keep[s] = False
            elif keep[s]:
                taken = max(taken, spans[s, 1])
    return keep
