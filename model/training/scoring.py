"""Exact-span precision, recall and F1."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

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
    tagger: Tagger, examples: Sequence[Example], decoder: str = "crf"
) -> list[list[Labelled]]:
    docs = tagger.pipe((example.text for example in examples), decoder)
    return [[(span.start, span.end, span.label) for span in doc.spans] for doc in docs]


def evaluate(tagger: Tagger, examples: Sequence[Example], decoder: str = "crf") -> dict[str, Score]:
    return score((example.spans for example in examples), predict(tagger, examples, decoder))


def table(scores: dict[str, Score]) -> str:
    width = max(5, *map(len, scores))
    rows = [f"{'label':{width}}  precision  recall      F1    gold  predicted"]
    for label, s in scores.items():
        rows.append(
            f"{label:{width}}{s.precision:11.2f}{s.recall:8.2f}{s.f1:8.2f}{s.gold:8}{s.predicted:11}"
        )
    return "\n".join(rows)
