"""What was found, in a bounded amount of memory, so that parts, files and jobs can be added up."""

import heapq
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from model import Doc, Span

COMMONEST = 2000  # entities kept, so the counts of rarer ones are lower bounds
UNCERTAIN = 200  # sentences kept

_SURE = 0.9
_REACH = 200  # characters on each side of a doubtful span, if no sentence end is nearer
_END = re.compile(r"[。！？!?\r\n]+[”’」』）)]*")


@dataclass
class Tally:
    records: int = 0
    rejects: int = 0
    characters: int = 0
    labels: Counter[str] = field(default_factory=Counter)
    entities: Counter[str] = field(default_factory=Counter)  # by "label<tab>text"
    uncertain: list[list[Any]] = field(default_factory=list)  # score, file, line, text and spans

    @classmethod
    def of(cls, name: str, lines: Sequence[int], docs: Sequence[Doc]) -> "Tally":
        spans = [span for doc in docs for span in doc.spans]
        doubts = (
            (min(doubtful, key=lambda span: span.score), line, doc)
            for line, doc in zip(lines, docs, strict=True)
            if (doubtful := [span for span in doc.spans if span.score < _SURE])
        )
        least = heapq.nsmallest(UNCERTAIN, doubts, lambda doubt: doubt[0].score)
        return cls(
            records=len(docs),
            characters=sum(len(doc.text) for doc in docs),
            labels=Counter([span.label for span in spans]),
            entities=Counter([f"{span.label}\t{span.text}" for span in spans]),
            uncertain=[
                [round(s.score, 3), name, line, *_sentence(doc, s)] for s, line, doc in least
            ],
        )

    @classmethod
    def parse(cls, stored: dict[str, Any]) -> "Tally":
        tally = cls(**stored)
        tally.labels, tally.entities = Counter(tally.labels), Counter(tally.entities)
        return tally

    def add(self, other: "Tally") -> None:
        self.records += other.records
        self.rejects += other.rejects
        self.characters += other.characters
        self.labels.update(other.labels)
        self.entities.update(other.entities)
        self.uncertain += other.uncertain
        if len(self.entities) > 50 * COMMONEST or len(self.uncertain) > 50 * UNCERTAIN:
            self.trim(10)

    def trim(self, slack: int = 1) -> "Tally":
        """Keeps the commonest entities, and the least certain of the distinct sentences."""
        if len(self.entities) > slack * COMMONEST:
            self.entities = Counter(dict(self.entities.most_common(slack * COMMONEST)))
        distinct = {row[3]: row for row in sorted(self.uncertain, reverse=True)}
        self.uncertain = sorted(distinct.values())[:UNCERTAIN]
        return self


def _sentence(doc: Doc, around: Span) -> tuple[str, list[list[Any]]]:
    """The sentence around a span, and its spans. No span is cut."""
    low, high = max(around.start - _REACH, 0), min(around.end + _REACH, len(doc.text))
    start = max([low, *(end.end() for end in _END.finditer(doc.text, low, around.start))])
    end = found.end() if (found := _END.search(doc.text, around.end, high)) else high
    spans = [span for span in doc.spans if span.end > start and span.start < end]
    start, end = min(start, spans[0].start), max(end, spans[-1].end)
    rows = [[s.start - start, s.end - start, s.label, s.text, round(s.score, 3)] for s in spans]
    return doc.text[start:end], rows
