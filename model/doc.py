"""What tagging returns."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from model.render import highlight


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
    """A text, untouched, and its spans, in order and never overlapping; its words if asked."""

    text: str
    spans: list[Span]
    words: list[Span] | None = None

    def as_dict(self) -> dict[str, Any]:
        """The Doc as the commands write it in JSON, with scores to three decimals."""
        record: dict[str, Any] = {"text": self.text, "spans": _records(self.spans)}
        if self.words is not None:
            record["words"] = _records(self.words)
        return record

    def as_html(self) -> str:
        """The text with its spans highlighted, as a notebook shows it."""
        return highlight(self)

    _repr_html_ = as_html


def _records(spans: list[Span]) -> list[dict[str, Any]]:
    return [
        {"start": start, "end": end, "label": label, "text": text, "score": round(score, 3)}
        for start, end, label, text, score in spans
    ]
