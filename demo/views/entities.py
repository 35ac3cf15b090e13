"""A text with its entities highlighted."""

import zlib
from html import escape

from model import Doc

_COLOURS = {"PER": 0, "LOC": 1, "ORG": 2, "TIME": 3}


def colour(label: str) -> str:
    """The CSS class of a label. The label is always written beside its colour."""
    return f"zt-c{_COLOURS.get(label, zlib.crc32(label.encode()) % 6)}"


def highlight(doc: Doc) -> str:
    """An entity's label is drawn by CSS, so that the text copies cleanly."""
    html, done = [], 0
    for span in doc.spans:
        label = escape(span.label)
        html.append(
            f'{escape(doc.text[done : span.start])}<mark class="{colour(span.label)}" '
            f'data-label="{label}" title="{label}, probability {span.score:.3f}">'
            f"<span>{escape(span.text)}</span></mark>"
        )
        done = span.end
    return f'<div class="zt-text" lang="zh">{"".join(html)}{escape(doc.text[done:])}</div>'


def note(text: str) -> str:
    return f'<p class="zt-note">{escape(text)}</p>'
