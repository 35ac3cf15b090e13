"""The options that decide what a job writes."""

from typing import Any, NamedTuple

from model import ZitagError


class BadInput(ZitagError):
    """One input can't be tagged. The others still can."""


class Tagging(NamedTuple):
    """Which Tagger to load, and how to call it."""

    model: str = "ner"
    device: str = "auto"
    dictionary: tuple[Any, ...] = ()
    strict: bool = False
    words: bool = False
    min_score: float = 0
    fingerprint: str = ""  # if set, what the driver loaded, which every worker must load too


class Settings(NamedTuple):
    tagging: Tagging
    format: str = "jsonl"
    input_format: str = "auto"
    field: str = "text"
    encoding: str = "utf-8-sig"
    skip: bool = False  # bad records

    def identity(self) -> dict[str, Any]:
        """What must be the same for a job to go on from another's work, by its name for users."""
        return {
            "model or dictionary": self.tagging.fingerprint,
            "--words": self.tagging.words,
            "--min-score": float(self.tagging.min_score),
            "--format": self.format,
            "--input-format": self.input_format,
            "--field": self.field,
            "--encoding": self.encoding,
        }
