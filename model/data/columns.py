"""Reads column files: a character and its tag on each line, a blank line between sentences."""

import re
from collections.abc import Iterator
from pathlib import Path

from model.data.example import Example, Labelled
from model.data.files import DEFAULT_ENCODING, read_lines
from model.errors import ZitagError

_ROW = re.compile(r"(?P<token>\S+|\s)\s+(?:[Oo]|(?P<role>[BIMESbimes])-(?P<label>\S+))\s*")


def read_columns(path: Path, encoding: str = DEFAULT_ENCODING) -> list[Example]:
    """BIO, IOB1, BIOES and BMES tags all read alike: a tag that continues nothing opens a span."""
    examples = list(_examples(path, encoding))
    if not examples:
        raise ZitagError(f"{path}: holds no sentences; give a file of characters and tags")
    return examples


def _examples(path: Path, encoding: str) -> Iterator[Example]:
    text = ""
    spans: list[Labelled] = []
    open_label = None
    for number, line in read_lines(path, encoding):
        if not line.strip() or line.startswith("-DOCSTART-"):
            if text:
                yield Example(text, spans)
            text, spans, open_label = "", [], None
            continue
        row = _ROW.fullmatch(line) or _ROW.fullmatch(line.lstrip())
        if not row:
            raise ZitagError(
                f"{path}, line {number}: expected a character, a tab or space, and a tag such as "
                f"B-LOC or O, but found {line[:40]!r}; correct or remove that line"
            )
        start = len(text)
        text += row["token"]
        role, label = (row["role"] or "O").upper(), row["label"] and row["label"].upper()
        if role in "IME" and label == open_label:
            start = spans.pop()[0]
        if label:
            spans.append((start, len(text), label))
        open_label = label if role in "BIM" else None
    if text:
        yield Example(text, spans)
