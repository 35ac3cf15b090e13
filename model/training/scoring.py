"""Exact-span precision, recall and F1."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from model.data.example import Example, Labelled
from model.tagger import Tagger

ALL = "all"

RULE = (
    "A span is right when its start, end and label all match. "
    "An ill-formed run of predicted tags is no span, as in seqeval's strict mode."
)


class Score(NamedTuple):
    right: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return 100 * self.right / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.right / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.right / max(self.predicted + self.gold, 1)


def score(
    gold: Iterable[Iterable[Labelled]], predicted: Iterable[Iterable[Labelled]]
) -> dict[str, Score]:
    """By label, then over all of them."""
    counts: tuple[Counter[str], ...] = Counter(), Counter(), Counter()
    for wanted, found in zip(map(set, gold), map(set, predicted), strict=True):
        for count, spans in zip(counts, (wanted & found, found, wanted), strict=True):
            count.update(label for *_, label in spans)
    scores = {x: Score(*(count[x] for count in counts)) for x in sorted(counts[1] + counts[2])}
    return scores | {ALL: Score(*(count.total() for count in counts))}


def predict(
    tagger: Tagger, examples: Sequence[Example], decoder: str = "crf", labels: Collection[str] = ()
) -> list[list[Labelled]]:
    """The spans with those labels, or with any if none is given."""
    labels = labels or tagger.labels
    docs = tagger.pipe((example.text for example in examples), decoder)
    return [[(s.start, s.end, s.label) for s in doc.spans if s.label in labels] for doc in docs]


def evaluate(
    tagger: Tagger, examples: Sequence[Example], decoder: str = "crf", labels: Collection[str] = ()
) -> dict[str, Score]:
    return score((e.spans for e in examples), predict(tagger, examples, decoder, labels))


def decoders(
    tagger: Tagger, examples: Sequence[Example], labels: Collection[str] = ()
) -> dict[str, dict[str, float]]:
    """Each decoder's F1, and the percentage of sentences in which its tags break the scheme."""
    broken, sentences = {"crf": 0, "softmax": 0}, 0
    for piece in (piece for example in examples for piece in tagger.explain(example.text)):
        sentences += 1
        for decoder in broken:
            path = getattr(piece, decoder)
            broken[decoder] += bool(np.isinf(piece.transitions[[-1, *path], [*path, -1]]).any())
    return {
        decoder: {
            "f1": round(evaluate(tagger, examples, decoder, labels)[ALL].f1, 2),
            "illegal": round(100 * count / max(sentences, 1), 2),
        }
        for decoder, count in broken.items()
    }
