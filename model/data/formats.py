"""Reads a labelled file in any format that docs/formats.md lists."""

import re
from collections import Counter
from itertools import chain, islice
from pathlib import Path

from model.data import columns, jsonl, words
from model.data.dataset import Dataset
from model.data.files import DEFAULT_ENCODING, read_lines
from model.errors import ZitagError

_READERS = {
    "columns": columns.read,
    "jsonl": jsonl.read,
    "slashes": words.read_tagged,
    "words": words.read_plain,
}
_LONE_TAG = re.compile(r"(?<!\S)(O|[BIMES]-\w+)(?!\S)")  # a row, even if not one that we can read
_SAMPLE = 300  # lines


def read_labelled(path: Path, encoding: str = DEFAULT_ENCODING, format: str = "auto") -> Dataset:
    lines = read_lines(path, encoding)
    head = list(islice(((n, line) for n, line in lines if line.strip()), 1))
    head += islice(lines, _SAMPLE)
    if not head:
        raise ZitagError(f"{path}: holds no sentences; give a labelled file")
    if format == "auto":
        format = _recognise(path, [line for _, line in head if line.strip()])
    dataset = Dataset(path, format)
    _READERS[format](dataset, chain(head, lines))
    if not dataset.examples:
        raise ZitagError(f"{path}: holds no sentences; give a labelled file")
    dataset.respell()
    return dataset


def _recognise(path: Path, lines: list[str]) -> str:
    """By a vote, so that a stray line is reported by the right reader, and not read as words."""
    if lines[0].strip() == "[" or lines[0].lstrip().startswith("[{"):
        raise ZitagError(f"{path}, line 1: this is a JSON array; put one object on each line")
    votes = Counter(_looks_like(line) for line in lines if not columns.is_comment(line))
    for format in "jsonl", "columns", "slashes":
        if 4 * votes[format] >= votes.total():
            return format
    if 2 * votes["words"] < votes.total():
        raise ZitagError(
            f"{path}, line 1: no labels in a format that we know; write a character and a tag such "
            "as B-LOC or O on each line, or see docs/formats.md, or name one with --format"
        )
    return "words"


def _looks_like(line: str) -> str:
    if line.lstrip().startswith('{"'):
        return "jsonl"
    if columns.parse_row(line) or _LONE_TAG.search(line[:200]):
        return "columns"
    if words.is_tagged(line):
        return "slashes"
    # Two items may be a character and a tag that we don't know, and prose has few spaces.
    items = line.split()
    is_row = len(items) == 2 and items[1].isascii()
    return "words" if len(items) > 1 and len(line) < 8 * len(items) and not is_row else ""
