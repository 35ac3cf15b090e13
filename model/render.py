"""Users' text in a page or a spreadsheet, where it stays text."""

import csv
import io
import re
import zlib
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from model.doc import Doc, Span

# Okabe and Ito's colours, which colour-blind readers can tell apart.
_HUES = "230,159,0", "86,180,233", "204,121,167", "0,158,115", "213,94,0", "240,228,66"
_FIXED = {"PER": 0, "LOC": 1, "ORG": 2, "TIME": 3}

# Labels and scores are drawn by the style, so that the text copies cleanly. A word joiner keeps
# them on the entity's line.
_STYLE = (
    "<style>.zt-text{white-space:pre-wrap;overflow-wrap:anywhere;line-height:2.1}"
    ".zt-text mark{background:rgba(var(--hue),.32);color:inherit;border-radius:5px;"
    "padding:3px 5px;margin:0 2px;box-decoration-break:clone;-webkit-box-decoration-break:clone}"
    ".zt-text mark::after{content:'\u2060' attr(data-label) ' ' attr(data-score);"
    "white-space:nowrap;font-size:11px;font-weight:700;margin-left:5px;vertical-align:middle}"
    ".zt-word{border-bottom:2px solid #888;margin:0 3px;padding-bottom:1px}"
    + "".join(f".zt-c{index}{{--hue:{hue}}}" for index, hue in enumerate(_HUES))
    + "</style>"
)

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_CELL = 32_766  # Excel holds one more character in a cell


def highlight(doc: "Doc") -> str:
    """Words, a segmenter's spans among them, are underlined, and other spans are marked."""
    marks = [span for span in doc.spans if span.label != "WORD"]
    words = doc.words or [span for span in doc.spans if span.label == "WORD"]
    hues = _hues([span.label for span in marks])
    # At one place, the order is: close a word, close a mark, open a mark, open a word.
    edges = [(s.start, 2, f"{_mark(s, hues[s.label])}<span>") for s in marks]
    edges += [(s.end, 1, "</span></mark>") for s in marks]
    edges += [(s.start, 3, '<span class="zt-word">') for s in words]
    edges += [(s.end, 0, "</span>") for s in words]
    html, done = [], 0
    for place, _, tag in sorted(edges):
        html.append(escape(doc.text[done:place]) + tag)
        done = place
    return f'{_STYLE}<div class="zt-text" lang="zh">{"".join(html)}{escape(doc.text[done:])}</div>'


def _hues(labels: list[str]) -> dict[str, int]:
    """A label keeps its usual colour from text to text, unless an earlier one here has taken it."""
    hues = {label: _FIXED[label] for label in labels if label in _FIXED}
    for label in labels:
        if label not in hues:
            free = [hue for hue in range(len(_HUES)) if hue not in hues.values()]
            usual = 4 + zlib.crc32(label.encode(errors="replace")) % 2
            hues[label] = usual if usual in free or not free else free[-1]
    return hues


def _mark(span: "Span", hue: int) -> str:
    label = escape(span.label)
    return (
        f'<mark class="zt-c{hue}" data-label="{label}" data-score="{span.score:.0%}" '
        f'title="{label} {span.score:.3f}">'
    )


def spreadsheet(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which no cell can run as a formula. For Excel, encode it as utf-8-sig."""
    out = io.StringIO()
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.getvalue()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    value = f"'{value}" if _FORMULA.match(value) else value
    return value if len(value) <= _CELL else f"{value[:_CELL]}…"
