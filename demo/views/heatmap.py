"""The CRF's transition matrix, with one text's transitions outlined."""

from collections.abc import Sequence
from html import escape

import numpy as np

from demo.views.decoders import illegal_moves, moves, name
from model import Explanation

_WIDTH, _HEIGHT = 52, 28  # of a cell
_LOW, _HIGH = (230, 130, 40), (60, 140, 220)  # orange and blue, which colour-blind readers can part

_HATCH = (
    '<defs><pattern id="zt-hatch" width="6" height="6" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><line x1="1" x2="1" y2="6"/></pattern></defs>'
)
_LEGEND = "".join(
    f'<span><i class="zt-key-{style}"></i>{text}</span>'
    for style, text in [
        ("high", "favoured"),
        ("low", "costly"),
        ("forbidden", "forbidden"),
        ("taken", "the CRF's path for this text"),
        ("illegal", "softmax's illegal transitions"),
    ]
)


def heatmap(any_piece: Explanation, pieces: Sequence[Explanation]) -> str:
    """`any_piece` gives the matrix, since an empty text has no pieces."""
    tags, scores = any_piece.tags, any_piece.transitions
    left, top = 16 + 8 * max(5, *map(len, tags)), 44
    largest = np.abs(scores[np.isfinite(scores)]).max() or 1
    order = [len(tags), *range(len(tags))]  # the start comes first

    def box(move: tuple[int, int], inset: float) -> str:
        x, y = left + move[1] * _WIDTH + inset, top + order.index(move[0]) * _HEIGHT + inset
        return f'x="{x}" y="{y}" width="{_WIDTH - 2 * inset}" height="{_HEIGHT - 2 * inset}"'

    svg = [_HATCH, f'<text x="{left}" y="14" class="zt-axis">to →</text>']
    svg.append(f'<text x="{left - 8}" y="{top - 8}" class="zt-axis zt-row">from ↓</text>')
    for column, tag in enumerate([*tags, "end"]):
        fit = f' textLength="{_WIDTH - 4}" lengthAdjust="spacingAndGlyphs"' * (len(tag) > 7)
        x = left + (column + 0.5) * _WIDTH
        svg.append(f'<text x="{x}" y="{top - 8}" class="zt-mid"{fit}>{escape(tag)}</text>')
    for place, row in enumerate(order):
        y = top + (place + 0.65) * _HEIGHT
        tag = escape([*tags, "start"][row])
        svg.append(f'<text x="{left - 8}" y="{y}" class="zt-row">{tag}</text>')
        for column, score in enumerate(scores[row]):
            cell, title = box((row, column), 0.5), escape(name(any_piece, (row, column)))
            if np.isinf(score):
                svg.append(
                    f'<rect {cell} class="zt-forbidden"><title>{title}: forbidden</title></rect>'
                )
                continue
            red, green, blue = _HIGH if score > 0 else _LOW
            fill = f"rgba({red},{green},{blue},{0.05 + 0.8 * abs(score) / largest:.2f})"
            svg.append(
                f'<g><title>{title}: {score:+.2f}</title><rect {cell} fill="{fill}"/>'
                f'<text x="{left + (column + 0.5) * _WIDTH}" y="{y}" class="zt-mid">{score:+.1f}'
                "</text></g>"
            )
    for style, outlined in (
        ("zt-taken", {move for piece in pieces for move in moves(piece, piece.crf)}),
        ("zt-broken", {move for piece in pieces for move in illegal_moves(piece).values()}),
    ):
        svg += (f'<rect {box(move, 1.5)} class="{style}"/>' for move in sorted(outlined))
    width, height = left + len(order) * _WIDTH + 2, top + len(order) * _HEIGHT + 2
    return (
        f'<div class="zt-heatmap"><svg width="{width}" height="{height}" role="img" '
        f'aria-label="Transition scores, from row to column">{"".join(svg)}</svg></div>'
        f'<div class="zt-legend">{_LEGEND}</div>'
    )
