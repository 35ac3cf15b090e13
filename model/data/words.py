"""A sentence on each line: words between spaces, with or without a `/tag` on each."""

import re
from collections.abc import Iterable

from model.data.dataset import WORD, Dataset, Lines

# People's Daily numbers its paragraphs, and brackets compounds: `[中央/n 电视台/n]nt`.
_NUMBER = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}(/m)?")
_TAGGED = re.compile(r"\[?(?P<word>.+)/(?P<tag>[A-Za-z][\w-]*)(\]/?[A-Za-z]+)?", re.ASCII)
_MSRA = {"nr": "PER", "ns": "LOC", "nt": "ORG", "o": ""}


def is_tagged(line: str) -> bool:
    items = line.split()[:20]
    return 2 * sum(bool(_TAGGED.fullmatch(item)) for item in items) > len(items)


def read_plain(dataset: Dataset, lines: Lines) -> None:
    for number, line in lines:
        _add(dataset, number, ((word, WORD) for word in _items(line)))


def read_tagged(dataset: Dataset, lines: Lines) -> None:
    """A word's tag is its label, and `o` is none. MSRA's tags become PER, LOC and ORG."""
    for number, line in lines:
        words = []
        for item in _items(line):
            found = _TAGGED.fullmatch(item)
            if not found:
                raise dataset.error(
                    number,
                    f"expected a word, a slash and a tag, but found {item[:40]!r}; "
                    "correct that line, or remove it if it is a title",
                )
            words.append((found["word"], "" if found["tag"] in "oO" else found["tag"]))
        _add(dataset, number, words)
    labels = dataset.labels()
    if {label.lower() for label in labels} <= _MSRA.keys():
        names = {label: _MSRA[label.lower()] for label in labels}
        dataset.examples = [example.relabel(names) for example in dataset.examples]


def _items(line: str) -> list[str]:
    items = line.split()
    return items[1:] if items and _NUMBER.fullmatch(items[0]) else items


def _add(dataset: Dataset, number: int, words: Iterable[tuple[str, str]]) -> None:
    """Chinese is written without the spaces, but two Latin words or numbers keep theirs."""
    parts, spans, end = [""], [], 0
    for word, label in words:
        meeting = parts[-1][-1:] + word[0]
        if end and meeting.isascii() and (meeting.isalpha() or meeting.isdigit()):
            parts.append(" ")
            end += 1
        parts.append(word)
        end += len(word)
        if label:
            spans.append((end - len(word), end, label))
    dataset.add(number, "".join(parts), spans)
