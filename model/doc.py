"""What tagging returns."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Span(NamedTuple):
    """A labelled stretch of the caller's own string: `doc.text[start:end] == text`.

    `score` is the probability of exactly this span with this label, summed over all tag paths.
    """

    start: int
    end: int
    label: str
    text: str
    score: float


@dataclass(slots=True)
class Doc:
    """A text, untouched, and its spans, in order and never overlapping."""

    text: str
    spans: list[Span]

    def as_dict(self) -> dict[str, Any]:
        """The Doc as the commands write it in JSON, with scores to three decimals."""
        spans = [
            {"start": start, "end": end, "label": label, "text": text, "score": round(score, 3)}
            for start, end, label, text, score in self.spans
        ]
        return {"text": self.text, "spans": spans}
