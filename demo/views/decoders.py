"""Softmax against the CRF, the CRF taken apart, its best readings, and their measured scores."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from demo.views.lattice import lattice
from demo.views.paths import illegal_moves, softmax_probabilities
from demo.views.reasons import reasons
from demo.words import Words
from model import Doc, Explanation


def side_by_side(docs: Sequence[tuple[str, Doc]]) -> str:
    panels = (f"<section><h4>{escape(title)}</h4>{doc.as_html()}</section>" for title, doc in docs)
    return f'<div class="zt-pair">{"".join(panels)}</div>'


def compare(piece: Explanation, shade: str, say: Words) -> str:
    """`shade` is "crf" or "softmax"."""
    probabilities = piece.decode()[1] if shade == "crf" else softmax_probabilities(piece)
    drawing = lattice(piece, probabilities, piece.softmax, (say("crf"), say("softmax")), say)
    return reasons(piece, say) + drawing + say.note("scheme")


def apart(piece: Explanation, scale: float, mask: bool, say: Words) -> str:
    path, probabilities = piece.decode(scale, mask)
    setting = say.plain("masked" if mask else "unmasked" if scale else "bare", scale=scale)
    count = sum(a != b for a, b in zip(path, piece.crf, strict=True))
    summary = say(
        "apart_differs" if count else "apart_same",
        setting=setting, count=count, illegal=len(illegal_moves(piece, path)),
    )  # fmt: skip
    drawing = lattice(piece, probabilities, path, (say("whole"), escape(setting)), say)
    return f'<p class="zt-reason">{summary}</p>{drawing}'


def readings(best: Sequence[tuple[Doc, float]]) -> str:
    rows = (
        f'<li><b style="--share:{chance:.1%}">{f"{chance:.1%}" if chance >= 0.001 else "&lt;0.1%"}'
        f"</b>{doc.as_html()}</li>"
        for doc, chance in best
    )
    return f'<ol class="zt-readings">{"".join(rows)}</ol>'


def measured(card: Mapping[str, Any], say: Words) -> str:
    if "decoders" not in card:
        return say.note("no_card")
    rows = (
        f"<tr><td>{say(decoder)}</td><td>{card['decoders'][decoder]['f1']:.2f}</td>"
        f"<td>{card['decoders'][decoder]['illegal']:.1f}%</td></tr>"
        for decoder in ("softmax", "crf")
    )
    return (
        f'<table class="zt-card"><tr><th>{say("decoder")}</th><th>F1</th>'
        f"<th>{say('illegal_rate')}</th></tr>{''.join(rows)}</table>"
    )
