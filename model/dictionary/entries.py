"""Reads dictionaries: mappings, and files of a term and an optional label on each line."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from model.data.files import read_lines
from model.errors import ZitagError
from model.pieces import OVERLAP

Source = Mapping[str, str | None] | str | os.PathLike[str] | io.TextIOBase
Sources = Source | Iterable[Source]

ANY = ""  # an entity, whose label the model chooses
WORD = "WORD"  # no entity: it only guides the splitting of words

MAX_TERM = OVERLAP  # so that some window holds all of it
MAX_ENTRIES = 5_000_000

_JIEBA_NAMES = {"nr": "PER", "nrfg": "PER", "nrt": "PER", "ns": "LOC", "nt": "ORG"}
_JIEBA_TAG = re.compile(r"[a-z]g?|a[dn]|df|mq|n[sz]|nr(fg|t)?|nt|r[rz]|u[djlvz]|v[dinq]|eng")
_JIEBA_LINE = re.compile(r"(.+?)(?:\s+(\d+))?(?:\s+([A-Za-z_]+))?")
_LABEL = re.compile(r"[\w-]*")
_TITLE = re.compile(r"(?i)term|word|name|text|entity|词|词语|词条|名称|实体|sep=")


def read_entries(sources: Sources, labels: Sequence[str]) -> list[tuple[str, str]]:
    """Terms and their labels, in order. `labels` are the model's, whose spelling is kept."""
    known = {label.casefold(): label for label in labels}
    single = isinstance(sources, Mapping | str | os.PathLike | io.TextIOBase)
    entries: list[tuple[str, str]] = []
    for source in [sources] if single else sources:  # type: ignore[union-attr]
        for place, term, label in _rows(source, known):  # type: ignore[arg-type]
            if not (isinstance(term, str) and isinstance(label, str)):
                raise ZitagError(f"{place}: a term and its label must be strings")
            if not 0 < len(term := term.strip()) <= MAX_TERM:
                raise ZitagError(f"{place}: a term must have 1 to {MAX_TERM} characters")
            if len(entries) == MAX_ENTRIES:
                raise ZitagError(f"{place}: over {MAX_ENTRIES:,} entries; use fewer")
            entries.append((term, _spelt(label.strip(), known)))
    return entries


def _spelt(label: str, known: Mapping[str, str]) -> str:
    if label.casefold() in known:
        return known[label.casefold()]
    if _JIEBA_TAG.fullmatch(label) or label.isdecimal():
        return _JIEBA_NAMES.get(label, WORD)
    return label


def _rows(source: Source, known: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    if isinstance(source, Mapping):
        yield from ((f"dictionary term {t!r:.40}", t, x or ANY) for t, x in source.items())
        return
    lines: Iterable[tuple[int, str]]
    if isinstance(source, io.TextIOBase):
        name, lines = "dictionary", enumerate(source, 1)
    else:
        name, lines = os.fspath(source), read_lines(Path(source), remedy="save it as UTF-8")
    for number, line in lines:
        place = f"{name}, line {number}"
        if line.strip(" \t\r\n,;\u3000") and not line.startswith("# "):
            if len(line) > 20 * MAX_TERM:
                raise ZitagError(f"{place}: too long for an entry; put each term on its own line")
            term, label = _split(line, known)
            if not _LABEL.fullmatch(label):
                raise ZitagError(
                    f"{place}: can't tell the term from its label; write the term, a tab, and "
                    "a label of one word or none"
                )
            if not (number <= 3 and _TITLE.fullmatch(term)):
                yield place, term, label


def _split(line: str, known: Mapping[str, str]) -> tuple[str, str]:
    """A frequency stands for the label where there is no other."""
    if separator := next((mark for mark in "\t,，;" if mark in line), None):
        term, *rest = (cell.strip() for cell in next(csv.reader([line], delimiter=separator)))
        labels = [cell for cell in rest if cell and not cell.isdecimal()]
        return term, " ".join(labels or filter(None, rest[:1]))
    found = _JIEBA_LINE.fullmatch(line.strip())
    assert found
    term, frequency, tag = found.groups("")
    # "New York" is all one term, and "阿司匹林 DRUG" is a term and a label.
    is_label = tag.casefold() in known or (tag.isupper() and not term[-1].isascii())
    if tag and not (is_label or _JIEBA_TAG.fullmatch(tag)):
        return line.strip(), ANY
    return term, tag or frequency
