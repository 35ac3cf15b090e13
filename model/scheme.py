"""Tag schemes: how spans become tags, and which tags may follow which."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.errors import ZitagError
from model.shapes import MARKED, MUST_START, NO_EDGE, NO_END, NO_SPAN, NO_START, SHAPES

# Added to the score of what is forbidden. Finite, because infinity gives NaN gradients.
FORBIDDEN = -1e4

# For each scheme: its roles, those that can begin a span, and those that can end one.
_ROLES = {"BIO": ("BI", "B", "BI"), "BIOES": ("BIES", "BS", "ES"), "BIES": ("BIES", "BS", "ES")}


@dataclass(frozen=True)
class Scheme:
    """Tag 0 is O, which under BIES, the scheme for words, only whitespace takes.

    Square tables have one more row and column: the edge of the sentence.
    """

    name: str
    labels: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.name not in _ROLES:
            raise ZitagError(f"unknown scheme {self.name!r}; use {' or '.join(_ROLES)}")

    @property
    def words(self) -> bool:
        """Whether spans cover the whole text."""
        return self.name == "BIES"

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return ("O", *(f"{role}-{x}" for x in self.labels for role in _ROLES[self.name][0]))

    @cached_property
    def label_of(self) -> np.ndarray:
        """Each tag's index into `labels`, and -1 for O."""
        return (np.arange(len(self.tags)) - 1) // len(_ROLES[self.name][0])

    @cached_property
    def opens(self) -> np.ndarray:
        return self._has_role(_ROLES[self.name][1])

    @cached_property
    def closes(self) -> np.ndarray:
        return self._has_role(_ROLES[self.name][2])

    @cached_property
    def continues(self) -> np.ndarray:
        return self._has_role("IE")

    @cached_property
    def extends(self) -> np.ndarray:
        """`[a, b]`: tag b, straight after tag a, belongs to the same span."""
        same_label = self.label_of[:, None] == self.label_of
        return same_label & self._has_role("BI")[:, None] & self.continues

    @cached_property
    def legal(self) -> np.ndarray:
        """`[a, b]`: tag b may follow tag a."""
        outside = self._has_role("O")
        may_leave = np.append(self.closes | outside, True)
        may_enter = np.append(self.opens | outside, True)
        legal = np.pad(self.extends, (0, 1)) | (may_leave[:, None] & may_enter)
        legal[-1, -1] = False
        return legal

    @cached_property
    def penalties(self) -> np.ndarray:
        """`[shape, tag]`: what to add to the score of a tag on a character of that shape."""
        shape = np.arange(SHAPES)[:, None]
        # Any BIO tag but O may end a span, so to forbid an end is to keep the character out of all
        # spans. That is right for a letter with a mark, but too much for every Latin word.
        no_end = MARKED if self.name == "BIO" else NO_END
        forbidden = (
            (shape & (NO_START | NO_EDGE) > 0) & self.opens
            | (shape & (no_end | NO_EDGE) > 0) & self.closes
            | (shape & NO_SPAN > 0) & ~self._has_role("O")
            | (shape & NO_SPAN == 0) & self._has_role("O") & self.words
            | (shape & MUST_START > 0) & self.continues
        )
        return np.where(forbidden, FORBIDDEN, 0).astype(np.float32)

    def encode(self, spans: Iterable[tuple[int, int, str]], length: int) -> np.ndarray:
        tags = np.zeros(length, np.int64)
        for start, end, label in spans:
            begin = 1 + self.labels.index(label) * len(_ROLES[self.name][0])
            tags[start], tags[start + 1 : end] = begin, begin + 1
            if self.name != "BIO":
                tags[end - 1] = begin + (3 if end - start == 1 else 2)
        return tags

    def tags_of(self, bounds: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """`encode` for arrays: the characters in these spans, and their tags."""
        lengths = bounds[:, 1] - bounds[:, 0]
        ends = lengths.cumsum()
        places = np.arange(lengths.sum()) - (ends - lengths).repeat(lengths)
        roles = np.minimum(places, 1)
        if self.name != "BIO":
            roles[ends - 1] = 2 + (lengths == 1)
        begins = 1 + labels.repeat(lengths) * len(_ROLES[self.name][0])
        return bounds[:, 0].repeat(lengths) + places, begins + roles

    def _has_role(self, roles: str) -> np.ndarray:
        return np.array([tag[0] in roles for tag in self.tags])
