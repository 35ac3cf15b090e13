"""Where a span can't begin or end, whatever the network thinks: whitespace, emoji and marks."""

from functools import cache

import numpy as np

from model.kernels.jit import jit
from model.text import CODE_POINTS

# A character's shape is a sum of these. The lattice forbids the tags that a shape rules out.
NO_START, NO_END, NO_SPAN = 1, 2, 4
SHAPES = 8

_ATTACHED = 8  # drawn as part of the character before it
_EMOJI_MARK = 16  # and makes that character an emoji

_RANGES = {
    NO_START | NO_END: [
        (0x20, 0x20), (0xA0, 0xA0), (0xAD, 0xAD), (0x1680, 0x1680), (0x2000, 0x200B),
        (0x200E, 0x200F), (0x202A, 0x202F), (0x205F, 0x2064), (0x3000, 0x3000), (0xFEFF, 0xFEFF),
    ],
    NO_SPAN: [
        (0x00, 0x1F), (0x7F, 0x9F), (0x2028, 0x2029),  # controls, tabs and line breaks
        (0x231A, 0x231B), (0x23E9, 0x23FA), (0x2600, 0x27BF), (0x2B05, 0x2B55), (0x1F000, 0x1FAFF),
        (0xE0020, 0xE007F),
    ],
    _ATTACHED | NO_START: [
        (0x300, 0x36F), (0x483, 0x489), (0x1AB0, 0x1AFF), (0x1DC0, 0x1DFF), (0x200C, 0x200D),
        (0x20D0, 0x20FF), (0x302A, 0x302F), (0x3099, 0x309A), (0xFE00, 0xFE0E), (0xFE20, 0xFE2F),
        (0xFF9E, 0xFF9F), (0xE0100, 0xE01EF),
    ],
    _EMOJI_MARK | NO_SPAN: [(0x20E3, 0x20E3), (0xFE0F, 0xFE0F)],
}  # fmt: skip


@cache
def _table() -> np.ndarray:
    table = np.zeros(CODE_POINTS, np.uint8)
    for flags, ranges in _RANGES.items():
        for first, last in ranges:
            table[first : last + 1] = flags
    return table


def shapes_of(codes: np.ndarray) -> np.ndarray:
    return _shapes(codes, _table())


@jit
def _shapes(codes: np.ndarray, table: np.ndarray) -> np.ndarray:
    shapes = np.empty(len(codes), np.uint8)
    for i in range(len(codes)):
        flags = table[codes[i]]
        shapes[i] = flags % SHAPES
        if i and flags & _ATTACHED:
            shapes[i - 1] |= NO_END
        if i and flags & _EMOJI_MARK:
            shapes[i - 1] |= NO_SPAN
    return shapes
