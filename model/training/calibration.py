"""Whether spans are right as often as their scores say, and making it so."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from model.data.example import Example
from model.store import Model
from model.tagger import Tagger

BINS = 10

_TEMPERATURES = np.geomspace(1, 4, 21).round(2)
_FEWEST = 200  # spans; fewer would fit noise


def outcomes(
    tagger: Tagger, examples: Sequence[Example], labels: Collection[str]
) -> list[tuple[float, bool]]:
    """Each predicted span's score, and whether it is right."""
    return [
        (span.score, span[:3] in example.spans)
        for example, doc in zip(examples, tagger.pipe(e.text for e in examples), strict=True)
        for span in doc.spans
        if span.label in labels
    ]


def fitted(model: Model, judge: Callable[[Model], list[tuple[float, bool]]]) -> Model:
    """The model at the temperature that gives the judge's `outcomes` the least log loss."""
    best, least = model, np.inf
    for temperature in _TEMPERATURES.tolist():
        candidate = softened(model, temperature)
        scores, right = np.array(judge(candidate), float).reshape(-1, 2).T
        if len(scores) < _FEWEST:
            break
        loss = -np.log(np.where(right, scores, 1 - scores).clip(1e-4)).mean()
        if loss >= least:
            break
        best, least = candidate, loss
    return best


def softened(model: Model, temperature: float) -> Model:
    """Divides every path's score in the CRF, so the best path stays the best."""
    weights = dict(model.weights)
    for name in weights:
        if name.startswith(("head.crf.", "head.scores.")):
            weights[name] = weights[name].copy()
            # The second half of the scores is the softmax head's.
            rows = len(model.scheme.tags)
            weights[name][:rows] = weights[name][:rows].astype(np.float32) / temperature
    whole = round(model.card.get("temperature", 1) * temperature, 2)
    return replace(model, weights=weights, card=model.card | {"temperature": whole})


def reliability(judged: Iterable[tuple[float, bool]]) -> dict[str, Any]:
    """From each predicted span's score and whether it was right, in bins of equal width.

    The expected calibration error is the gap between the two in a span's bin, averaged over spans.
    """
    scores, right = np.array([*judged], float).reshape(-1, 2).T
    places = np.minimum(scores * BINS, BINS - 1).astype(int)
    counts, claimed, found = (np.bincount(places, x, BINS) for x in (None, scores, right))
    return {
        "error": float(np.abs(claimed - found).sum() / max(len(scores), 1)),
        "bins": [
            {"spans": int(count), "score": float(a / count), "right": float(b / count)}
            for count, a, b in zip(counts, claimed, found, strict=True)
            if count
        ],
    }
