"""The CRF's transition matrix, with one sentence's transitions outlined."""

from html import escape

import numpy as np

from demo.views.paths import (
    Move,
    drawn_tags,
    illegal_moves,
    left_out,
    legend,
    moves,
    name,
    scrolling,
)
from demo.words import Words
from model import Explanation

_WIDTH, _HEIGHT, _TOP = 52, 28, 44  # of a cell, and of the headings
_LOW, _HIGH = "230,130,40", "60,140,220"  # orange and blue, which colour-blind readers can part
_STRONGEST = 0.8  # opacity, under which the figures can be read in both themes

_HATCH = (
    '<defs><pattern id="zt-hatch" width="6" height="6" patternUnits="userSpaceOnUse" '
    'patternTransform="rotate(45)"><line x1="1" x2="1" y2="6"/></pattern></defs>'
)


def heatmap(piece: Explanation, say: Words) -> str:
    tags, scores, edge = (
        drawn_tags(piece, piece.crf, piece.softmax),
        piece.transitions,
        len(piece.tags),
    )
    left = 16 + 8 * max(5, *(len(piece.tags[tag]) for tag in tags))
    largest = np.abs(scores[np.isfinite(scores)]).max() or 1
    xs = {tag: left + place * _WIDTH for place, tag in enumerate([*tags, edge])}
    ys = {tag: _TOP + place * _HEIGHT for place, tag in enumerate([edge, *tags])}

    def box(move: Move, inset: float) -> str:
        x, y = xs[move[1]] + inset, ys[move[0]] + inset
        return f'x="{x}" y="{y}" width="{_WIDTH - 2 * inset}" height="{_HEIGHT - 2 * inset}"'

    def cell(move: Move) -> str:
        score, title = scores[move], escape(name(piece, move, say))
        if np.isinf(score):
            title = f"<title>{title}: {say('forbidden')}</title>"
            return f'<rect {box(move, 0.5)} class="zt-forbidden">{title}</rect>'
        fill = f"rgba({_HIGH if score > 0 else _LOW},{_STRONGEST * abs(score) / largest:.2f})"
        return (
            f'<g><title>{title}: {score:+.2f}</title><rect {box(move, 0.5)} fill="{fill}"/>'
            f'<text x="{xs[move[1]] + _WIDTH / 2}" y="{ys[move[0]] + 18}" class="zt-mid">'
            f"{score:+z.1f}</text></g>"
        )

    svg = [_HATCH, f'<text x="{left}" y="14" class="zt-axis">{say("to")} →</text>']
    svg.append(f'<text x="{left - 8}" y="{_TOP - 8}" class="zt-axis zt-row">{say("from")} ↓</text>')
    for tag, x in xs.items():
        label = (*piece.tags, say.plain("end"))[tag]
        fit = f' textLength="{_WIDTH - 4}" lengthAdjust="spacingAndGlyphs"' * (len(label) > 7)
        svg.append(
            f'<text x="{x + _WIDTH / 2}" y="{_TOP - 8}" class="zt-mid"{fit}>{escape(label)}</text>'
        )
    for tag, y in ys.items():
        label = escape((*piece.tags, say.plain("start"))[tag])
        svg.append(f'<text x="{left - 8}" y="{y + 18}" class="zt-row">{label}</text>')
        svg += (cell((tag, column)) for column in xs)
    for style, outlined in (
        ("zt-taken", moves(piece, piece.crf)),
        ("zt-broken", illegal_moves(piece, piece.softmax).values()),
    ):
        svg += (f'<rect {box(move, 1.5)} class="{style}"/>' for move in sorted(set(outlined)))
    ramp = f"linear-gradient(90deg,rgba({_LOW},{_STRONGEST}),#0000,rgba({_HIGH},{_STRONGEST}))"
    keys = legend(
        (
            f'{-largest:+.1f}<i class="zt-key-scale" style="background:{ramp}">0</i>',
            f"{largest:+.1f}",
        ),
        ('<i class="zt-key-forbidden"></i>', say("forbidden")),
        ('<i class="zt-key-taken"></i>', say("taken")),
        ('<i class="zt-key-illegal"></i>', say("softmax_illegal")),
    )
    width, height = xs[edge] + _WIDTH + 2, _TOP + len(ys) * _HEIGHT + 2
    drawing = scrolling("".join(svg), width, height, say("transitions"))
    return drawing + keys + left_out(piece, tags, say)
