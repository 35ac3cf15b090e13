"""Softmax's tags beside the CRF's, character by character."""

from collections.abc import Sequence
from html import escape
from math import isinf

from demo.views.entities import colour, note
from model import Explanation

SHOWN = 600  # characters, after which no further sentence is drawn


def moves(piece: Explanation, path: Sequence[int]) -> list[tuple[int, int]]:
    """The transition into each character, then the one to the end."""
    edge = len(piece.tags)
    return list(zip([edge, *path], [*path, edge], strict=True))


def name(piece: Explanation, move: tuple[int, int]) -> str:
    return f"{(*piece.tags, 'start')[move[0]]} → {(*piece.tags, 'end')[move[1]]}"


def illegal_moves(piece: Explanation) -> dict[int, tuple[int, int]]:
    """Softmax's illegal transitions, by the position that each leads to."""
    taken = enumerate(moves(piece, piece.softmax))
    return {place: move for place, move in taken if isinf(piece.transitions[move])}


def compare(pieces: Sequence[Explanation]) -> str:
    differing = sum(a != b for p in pieces for a, b in zip(p.crf, p.softmax, strict=True))
    illegal = [name(piece, move) for piece in pieces for move in illegal_moves(piece).values()]
    summary = "The decoders agree on every character."
    if differing:
        summary = f"The decoders differ at {_count(differing, 'character')} (≠)."
    if illegal:
        kinds = ", ".join(list(dict.fromkeys(illegal))[:5])
        summary += f" Softmax makes {_count(len(illegal), 'illegal transition')} (✕): {kinds}."
    shown = [piece for piece in pieces if piece.start < SHOWN and piece.text.strip()]
    rest = note("The rest of the text isn't drawn.") if pieces[-1].start >= SHOWN else ""
    return f'<p class="zt-summary">{escape(summary)}</p>{"".join(map(_strip, shown))}{rest}'


def _strip(piece: Explanation) -> str:
    illegal = illegal_moves(piece)
    columns = ['<div class="zt-column zt-key"><b></b><span>softmax</span><span>CRF</span></div>']
    for t, char in enumerate(piece.text):
        wrong = {
            "into": illegal.get(t),
            "out": illegal.get(t + 1) if t + 1 == len(piece.text) else None,
        }
        marks = "".join(
            f'<i class="zt-illegal zt-{side}" title="illegal: {escape(name(piece, move))}">✕</i>'
            for side, move in wrong.items()
            if move
        )
        differs = " zt-differs" * (piece.softmax[t] != piece.crf[t])
        columns.append(
            f'<div class="zt-column{differs}"><b lang="zh">{escape(char)}</b>'
            f"{_tag(piece.tags[piece.softmax[t]], marks)}{_tag(piece.tags[piece.crf[t]])}</div>"
        )
    return f'<div class="zt-strip">{"".join(columns)}</div>'


def _tag(tag: str, marks: str = "") -> str:
    style = "zt-outside" if tag == "O" else colour(tag[2:])
    return f'<span class="{style}">{marks}{escape(tag)}</span>'


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
