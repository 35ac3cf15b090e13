"""Characters by tags, shaded by probability, with two paths drawn over them."""

from collections.abc import Sequence
from html import escape

import numpy as np

from demo.views.paths import drawn_tags, illegal_moves, left_out, legend, name, scrolling
from demo.words import Words
from model import Explanation

_WIDTH, _HEIGHT, _TOP = 34, 22, 44  # of a cell, and of the characters above
_SEEN = 0.005  # a lower probability gets no cell of its own


def lattice(
    piece: Explanation,
    probabilities: np.ndarray,
    other: Sequence[int],
    names: tuple[str, str],
    say: Words,
) -> str:
    """The CRF's path is solid with dots, and the other is dashed with squares. `names` are HTML."""
    tags = drawn_tags(piece, piece.crf, other)
    rows = {tag: _TOP + (row + 0.5) * _HEIGHT for row, tag in enumerate(tags)}
    columns = [(t + 1) * _WIDTH - 8 for t in range(len(piece.text))]
    width, height = columns[-1] + _WIDTH, _TOP + len(tags) * _HEIGHT + 2
    svg = [
        f'<rect class="zt-band" y="{y - _HEIGHT / 2 + 1}" width="{width}" height="{_HEIGHT - 2}"/>'
        for y in rows.values()
    ]
    for t, (x, char) in enumerate(zip(columns, map(escape, piece.text), strict=True)):
        svg.append(f'<text x="{x}" y="{_TOP - 10}" class="zt-char" lang="zh">{char}</text>')
        if other[t] != piece.crf[t]:
            svg.append(f'<text x="{x}" y="13" class="zt-mid zt-differs">≠</text>')
        svg += (
            f'<rect class="zt-cell" x="{x - _WIDTH / 2 + 1}" y="{y - _HEIGHT / 2 + 1}" '
            f'width="{_WIDTH - 2}" height="{_HEIGHT - 2}" fill-opacity="{chance:.2f}">'
            f"<title>{char} {escape(piece.tags[tag])}: {chance:.1%}</title></rect>"
            for tag, y in rows.items()
            if (chance := probabilities[t, tag]) >= _SEEN
        )
    for style, path in ("crf", piece.crf), ("other", other):
        svg.append(_path(style, [(x, rows[tag]) for x, tag in zip(columns, path, strict=True)]))
    for place, move in illegal_moves(piece, other).items():
        y = (rows[other[max(place - 1, 0)]] + rows[other[min(place, len(other) - 1)]]) / 2
        svg.append(_cross((place + 0.5) * _WIDTH - 8, y, escape(name(piece, move, say))))
    labels = "".join(f"<span>{escape(piece.tags[tag])}</span>" for tag in tags)
    keys = legend(
        (_key(_path("crf", [(4, 8), (28, 8)])), names[0]),
        (_key(_path("other", [(7, 8), (27, 8)])), names[1]),
        ('<i class="zt-key-shade"></i>', say("probability")),
        ("<b>≠</b>", say("differs")),
        (_key(_cross(24, 8, "", "zt-cross")), say("illegal")),
    )
    drawing = scrolling("".join(svg), width, height, say("lattice"))
    return (
        f'<div class="zt-lattice"><div class="zt-tags">{labels}</div>{drawing}</div>'
        f"{keys}{left_out(piece, tags, say)}"
    )


def _path(style: str, points: Sequence[tuple[float, float]]) -> str:
    marks = (
        f'<circle cx="{x}" cy="{y}" r="3.5"/>'
        if style == "crf"
        else f'<rect x="{x - 6}" y="{y - 6}" width="12" height="12"/>'
        for x, y in points
    )
    line = " ".join(f"{x},{y}" for x, y in points)
    return f'<g class="zt-{style}"><polyline points="{line}"/>{"".join(marks)}</g>'


def _cross(x: float, y: float, title: str, style: str = "zt-cross zt-illegal") -> str:
    return (
        f'<g class="{style}" transform="translate({x} {y})"><title>{title}</title>'
        '<circle r="8"/><path d="M-3.5-3.5l7 7m0-7l-7 7"/></g>'
    )


def _key(svg: str) -> str:
    return f'<svg width="34" height="16" aria-hidden="true">{svg}</svg>'
