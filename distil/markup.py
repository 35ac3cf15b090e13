"""Labelled text as people can read it: `{PER 张三}到了{LOC 北京}`. A bare `{PER}` is a slot."""

import re
from collections.abc import Callable, Iterable

from model.data.example import Example

_MARK = re.compile(r"\{([A-Z]+)(?: ([^{}]+))?\}")


def parse(line: str, fill: Callable[[str], Example] | None = None) -> Example:
    parts, done = [], 0
    for found in _MARK.finditer(line):
        label, name = found.groups()
        parts.append(plain(line[done : found.start()]))
        parts.append(fill(label) if fill and name is None else named(name, label))
        done = found.end()
    return joined([*parts, plain(line[done:])])


def plain(text: str) -> Example:
    return Example(text, [])


def named(name: str, label: str) -> Example:
    return Example(name, [(0, len(name), label)])


def joined(parts: Iterable[Example]) -> Example:
    text, spans = "", []
    for part in parts:
        spans += [(len(text) + start, len(text) + end, label) for start, end, label in part.spans]
        text += part.text
    return Example(text, spans)


def rewritten(
    example: Example, between: Callable[[str], str], span: Callable[[str, str], Example]
) -> Example:
    """Passes the text between spans through one function, and each span through another."""
    parts, done = [], 0
    for start, end, label in example.spans:
        parts += [plain(between(example.text[done:start])), span(example.text[start:end], label)]
        done = end
    return joined([*parts, plain(between(example.text[done:]))])
