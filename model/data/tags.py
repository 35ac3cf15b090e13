"""Turns tagged tokens into spans. BIO, IOB1, BIOES, BMES and bare BIES tags all read alike."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from model.data.dataset import WORD, Dataset
from model.data.example import Labelled

TAG = r'(?i:O|[BIMES]|[BIMESLU][-_][^\s\x00-\x1f,;"]+)'


class Token(NamedTuple):
    line: int
    text: str
    tag: str


@lru_cache(maxsize=4096)
def parse_tag(tag: str) -> tuple[str, str] | None:
    """A role of BIESO, and a label. `b-per` is in the wrong case throughout, but `B-per` isn't."""
    if not re.fullmatch(TAG, tag):
        return None
    role = tag[0].upper().translate(str.maketrans("MLU", "IES"))
    label = tag[2:].upper() if tag[0].islower() else tag[2:]
    return role, "" if role == "O" else label or WORD


class TagReader:
    """A tag that continues nothing opens a span. Whether that is a fault depends on the file."""

    def __init__(self, dataset: Dataset) -> None:
        self._dataset = dataset
        self._unopened: list[int] = []
        self._unclosed: list[int] = []
        self._begins_with_b = self._has_ends = False

    def add(self, tokens: Sequence[Token]) -> None:
        spans: list[Labelled] = []
        open_label, end = "", 0
        for line, text, tag in tokens:
            parsed = parse_tag(tag)
            if parsed is None:
                raise self._dataset.error(line, f"{tag!r} is no tag; write one like B-LOC or O")
            role, label = parsed
            start, end = end, end + len(text)
            if role in "IE" and label.casefold() == open_label:
                start = spans.pop()[0]
            else:
                self._unopened += [line] * (role in "IE")
                self._unclosed += [line] * bool(open_label)
                self._begins_with_b |= role == "B" and label.casefold() != open_label
            if label and start < end:
                spans.append((start, end, label))
            self._has_ends |= role in "ES"
            open_label = label.casefold() if role in "BI" and start < end else ""
        if tokens:
            self._unclosed += [tokens[-1].line] * bool(open_label)
            self._dataset.add(tokens[0].line, "".join(token.text for token in tokens), spans)

    def finish(self) -> None:
        for line in self._unopened if self._begins_with_b else []:  # if not, it is IOB1
            self._dataset.note(line, "illegal tags that continue no span, read as opening one")
        for line in self._unclosed if self._has_ends else []:
            self._dataset.note(line, "illegal spans with no E tag, closed where they stop")
