"""A bar over each character, for its share of the attention."""

from html import escape

from demo.words import Words
from model import Explanation


def attention(piece: Explanation, say: Words) -> str:
    if piece.attention is None:
        return say.note("no_attention")
    top = piece.attention.max()
    bars = "".join(
        f'<div title="{escape(char)}: {share:.2%}"><span><i style="height:{share / top:.0%}"></i>'
        f'</span><b lang="zh">{escape(char)}</b><small>{100 * share:.1f}</small></div>'
        for char, share in zip(piece.text, piece.attention, strict=True)
    )
    even = 1 / len(piece.text) / top
    return (
        f'{say.note("attention_intro")}<div class="zt-bars" style="--even:{even:.0%}">{bars}</div>'
    )
