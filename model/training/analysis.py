"""Beyond F1: the errors by kind, unseen spans, and whether a difference is more than chance."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from model.data.example import Example, Labelled

KINDS = "missed", "spurious", "boundary", "label"
RESAMPLES = 2000


class Mistake(NamedTuple):
    kind: str
    gold: Labelled | None
    predicted: Labelled | None


class Difference(NamedTuple):
    """In F1, with the middle 95% of its values over resampled sentences."""

    f1: float
    low: float
    high: float


def mistakes(gold: Sequence[Labelled], predicted: Sequence[Labelled]) -> Iterator[Mistake]:
    """One for each gold span that wasn't found, and for each prediction that touches none.

    `label` has the right edges, and `boundary` overlaps with other edges, whatever its label.
    """
    for span, other in _first_overlaps(gold, predicted):
        if other is None:
            yield Mistake("missed", span, None)
        elif other != span:
            yield Mistake("label" if other[:2] == span[:2] else "boundary", span, other)
    for span, other in _first_overlaps(predicted, gold):
        if other is None:
            yield Mistake("spurious", None, span)


def _first_overlaps(
    spans: Sequence[Labelled], others: Sequence[Labelled]
) -> Iterator[tuple[Labelled, Labelled | None]]:
    ends = [end for _, end, _ in others]
    for span in spans:
        index = bisect(ends, span[0])
        yield span, others[index] if index < len(ends) and others[index][0] < span[1] else None


def unseen_recall(
    examples: Sequence[Example], predicted: Sequence[Sequence[Labelled]], known: Iterable[Example]
) -> tuple[float, float]:
    """The percentage of gold spans whose text is no span of `known`, and the recall on those."""
    seen = {text[start:end] for text, spans in known for start, end, _ in spans}
    found = [
        span in guesses
        for (text, spans), guesses in zip(examples, map(set, predicted), strict=True)
        for span in spans
        if text[span[0] : span[1]] not in seen
    ]
    total = sum(len(example.spans) for example in examples)
    return 100 * len(found) / max(total, 1), 100 * sum(found) / max(len(found), 1)


def sentence_counts(
    examples: Sequence[Example], predicted: Sequence[Sequence[Labelled]]
) -> np.ndarray:
    """[sentences, 2]: the right spans, and the gold and predicted spans together."""
    pairs = zip((example.spans for example in examples), predicted, strict=True)
    return np.array([(len({*gold} & {*found}), len(gold) + len(found)) for gold, found in pairs])


def paired_bootstrap(first: np.ndarray, second: np.ndarray) -> Difference:
    """The first system's F1 less the second's, from their `sentence_counts`."""
    counts, random = np.hstack([first, second]), np.random.default_rng(0)

    def difference(rows: np.ndarray) -> float:
        right, both, other_right, other_both = rows.sum(0)
        return float(200 * (right / max(both, 1) - other_right / max(other_both, 1)))

    draws = [
        difference(counts[random.integers(len(counts), size=len(counts))]) for _ in range(RESAMPLES)
    ]
    return Difference(difference(counts), *np.percentile(draws, [2.5, 97.5]).tolist())
