"""Where a span can't or must begin or end, whatever the network thinks.

No edge falls inside a Latin word, a number, or a character as it is drawn. Whitespace is at the
edge of no span. An emoji is in no entity, and is a word of its own.
"""

from functools import cache

import numpy as np

from model.kernels.jit import jit
from model.text import CODE_POINTS

# A character's shape is a sum of these. The lattice forbids the tags that a shape rules out.
NO_START, NO_END, NO_EDGE, NO_SPAN, MUST_START, MARKED = 1, 2, 4, 8, 16, 32
SHAPES = 64

_SPACE, _CONTROL, _LETTER, _DIGIT, _POINT, _EMOJI, _FLAG = range(1, 8)
# These are drawn as part of the character before. The last makes that character an emoji.
_MARK, _JOINER, _EMOJI_MARK = range(8, 11)

_KINDS = {
    _CONTROL: [(0x00, 0x1F), (0x7F, 0x9F), (0x2028, 0x2029)],  # with tabs and line breaks
    _SPACE: [
        (0x20, 0x20), (0xA0, 0xA0), (0xAD, 0xAD), (0x1680, 0x1680), (0x2000, 0x200B),
        (0x200E, 0x200F), (0x202A, 0x202F), (0x205F, 0x2064), (0x3000, 0x3000), (0xFEFF, 0xFEFF),
    ],
    _LETTER: [
        (0x41, 0x5A), (0x61, 0x7A), (0xC0, 0xD6), (0xD8, 0xF6), (0xF8, 0x24F), (0x386, 0x482),
        (0x1E00, 0x1EFF), (0xFF21, 0xFF3A), (0xFF41, 0xFF5A),
    ],
    _DIGIT: [(0x30, 0x39), (0xFF10, 0xFF19)],
    _POINT: [(0x2E, 0x2E), (0xFF0E, 0xFF0E)],
    _EMOJI: [
        (0x231A, 0x231B), (0x23E9, 0x23FA), (0x2600, 0x27BF), (0x2B05, 0x2B55), (0x1F000, 0x1FAFF),
    ],
    _FLAG: [(0x1F1E6, 0x1F1FF)],  # two make one
    _MARK: [
        (0x300, 0x36F), (0x483, 0x489), (0x1AB0, 0x1AFF), (0x1DC0, 0x1DFF), (0x200C, 0x200C),
        (0x20D0, 0x20FF), (0x302A, 0x302F), (0x3099, 0x309A), (0xFE00, 0xFE0E), (0xFE20, 0xFE2F),
        (0xFF9E, 0xFF9F), (0xE0100, 0xE01EF),
    ],
    _JOINER: [(0x200D, 0x200D)],
    _EMOJI_MARK: [(0x20E3, 0x20E3), (0xFE0F, 0xFE0F), (0x1F3FB, 0x1F3FF), (0xE0020, 0xE007F)],
}  # fmt: skip


@cache
def _table() -> np.ndarray:
    table = np.zeros(CODE_POINTS, np.uint8)
    for kind, ranges in _KINDS.items():
        for first, last in ranges:
            table[first : last + 1] = kind
    return table


def shapes_of(codes: np.ndarray, offsets: np.ndarray, words: bool) -> np.ndarray:
    """The shapes of texts that lie end to end: for a model of words, or one of entities."""
    return _shapes(_table().take(codes), offsets, words)


@jit
def _shapes(kinds: np.ndarray, offsets: np.ndarray, words: bool) -> np.ndarray:
    shapes = np.zeros(len(kinds), np.uint8)
    for b in range(len(offsets) - 1):
        start, limit = offsets[b], offsets[b + 1]
        before = earlier = 0  # the kinds of the last two characters as drawn
        while start < limit:
            kind, end = kinds[start], start + 1
            if kind in (_FLAG, _EMOJI_MARK):
                end += kind == _FLAG and end < limit and kinds[end] == _FLAG
                kind = _EMOJI
            while kind != _SPACE and kind != _CONTROL and end < limit:
                joined = kind == _EMOJI and kinds[end - 1] == _JOINER and kinds[end] == _EMOJI
                if kinds[end] < _MARK and not joined:
                    break
                if kinds[end] == _EMOJI_MARK:
                    kind = _EMOJI
                end += 1
            if kind == _CONTROL or kind == (_SPACE if words else _EMOJI):
                shapes[start:end] = NO_SPAN
            elif kind == _SPACE:
                shapes[start] = NO_EDGE
            else:
                first = start + 1
                if kind == before and kind in (_LETTER, _DIGIT):
                    first = start
                elif kind == _DIGIT and before == _POINT and earlier == _DIGIT:
                    first = start - 1
                elif words and (kind == _EMOJI or before == _EMOJI):
                    shapes[start] = MUST_START
                for i in range(first, end):
                    shapes[i - 1] |= NO_END
                    shapes[i] |= NO_START
                if end > start + 1:
                    shapes[start] |= MARKED
            start, before, earlier = end, kind, before
    return shapes


def force_starts(shapes: np.ndarray, places: np.ndarray) -> None:
    """Makes a word start at each of those characters that is in one."""
    places = places[places < len(shapes)]
    shapes[places] = shapes[places] & ~np.uint8(NO_START) | MUST_START
    shapes[places[places > 0] - 1] &= ~np.uint8(NO_END)
