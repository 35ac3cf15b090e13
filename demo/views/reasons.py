"""Why softmax and the CRF part, in a sentence for each stretch where they do."""

from itertools import groupby

import numpy as np

from demo.views.paths import illegal_moves, moves, name
from demo.words import Words
from model import Explanation

_MOST = 5


def reasons(piece: Explanation, say: Words) -> str:
    places = range(len(piece.text))
    runs = groupby(places, lambda t: piece.crf[t] != piece.softmax[t])
    stretches = [list(run) for differs, run in runs if differs]
    sentences = [_reason(piece, stretch, say) for stretch in stretches[:_MOST]] or [say("agree")]
    if len(stretches) > _MOST:
        sentences.append(say("more_reasons", count=len(stretches) - _MOST))
    return "".join(f'<p class="zt-reason">{sentence}</p>' for sentence in sentences)


def _reason(piece: Explanation, stretch: list[int], say: Words) -> str:
    """The paths agree on each side, so the two totals over the stretch decide between them."""
    text = piece.text[stretch[0] : stretch[-1] + 1]
    steps = [*stretch, stretch[-1] + 1]

    def crf_lead(scores: np.ndarray) -> float:
        return sum(scores[t, piece.crf[t]] - scores[t, piece.softmax[t]] for t in stretch)

    illegal = illegal_moves(piece, piece.softmax)
    for step in filter(illegal.__contains__, steps):
        move = name(piece, illegal[step], say)
        return say("reason_illegal", text=text, move=move, gap=-crf_lead(piece.logits))
    ours, theirs = moves(piece, piece.crf), moves(piece, piece.softmax)
    gains = {t: piece.transitions[ours[t]] - piece.transitions[theirs[t]] for t in steps}
    lead, gain = crf_lead(piece.emissions), sum(gains.values())
    if lead >= 0:
        return say("reason_heads", text=text, lead=lead, gain=gain)
    worst = max(steps, key=gains.__getitem__)
    return say(
        "reason_costly", text=text, lead=-lead, cost=gain,
        move=name(piece, theirs[worst], say), score=piece.transitions[theirs[worst]],
        better=name(piece, ours[worst], say), better_score=piece.transitions[ours[worst]],
    )  # fmt: skip
