"""What the views share: a path's transitions, and which tags are worth drawing."""

from collections.abc import Sequence
from math import isinf

import numpy as np

from demo.words import Words
from model import Explanation

Move = tuple[int, int]

_MOST_TAGS = 21


def moves(piece: Explanation, path: Sequence[int]) -> list[Move]:
    """The transition into each character, then the one to the end."""
    edge = len(piece.tags)
    return list(zip([edge, *path], [*path, edge], strict=True))


def illegal_moves(piece: Explanation, path: Sequence[int]) -> dict[int, Move]:
    """By the position that each leads to."""
    taken = enumerate(moves(piece, path))
    return {place: move for place, move in taken if isinf(piece.transitions[move])}


def name(piece: Explanation, move: Move, say: Words) -> str:
    before, after = ((*piece.tags, say.plain(edge)) for edge in ("start", "end"))
    return f"{before[move[0]]} → {after[move[1]]}"


def softmax_probabilities(piece: Explanation) -> np.ndarray:
    odds = np.exp(piece.logits - piece.logits.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def drawn_tags(piece: Explanation, *paths: Sequence[int]) -> list[int]:
    """All of them, unless there are many: then those on a path, and the likeliest of the rest."""
    taken = {tag for path in paths for tag in path}
    likeliest = np.argsort(-softmax_probabilities(piece).max(0), kind="stable").tolist()
    others = [tag for tag in likeliest if tag not in taken]
    return sorted([*taken, *others[: max(_MOST_TAGS - len(taken), 0)]])


def left_out(piece: Explanation, tags: Sequence[int], say: Words) -> str:
    return say.note("some_tags", shown=len(tags), all=len(piece.tags)) * (
        len(tags) < len(piece.tags)
    )


def scrolling(svg: str, width: float, height: float, label: str) -> str:
    """It takes the focus, so that the arrow keys scroll it."""
    return (
        f'<div class="zt-scroll" tabindex="0" role="img" aria-label="{label}">'
        f'<svg width="{width}" height="{height}">{svg}</svg></div>'
    )


def legend(*items: tuple[str, str]) -> str:
    keys = "".join(f"<span>{sign}{text}</span>" for sign, text in items)
    return f'<div class="zt-legend">{keys}</div>'
