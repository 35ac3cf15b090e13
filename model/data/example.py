"""A labelled sentence, and keeping held-out sentences out of training."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from model.text import Folding

Labelled = tuple[int, int, str]  # start, end, label

_SENTENCE = re.compile(r".+?(?:[。！？!?\n]+[”’」』）)]*|\Z)", re.DOTALL)
_NOT_WORDS = re.compile(r"\W+")


class Example(NamedTuple):
    text: str
    spans: list[Labelled]

    def relabel(self, labels: Mapping[str, str]) -> "Example":
        """Renames the labels in `labels`, and drops the spans of any other."""
        return Example(self.text, [(a, b, labels[x]) for a, b, x in self.spans if x in labels])

    def sentences(self) -> Iterator["Example"]:
        """Cuts at sentence ends, except inside a span."""
        start = first = last = 0
        for end in (found.end() for found in _SENTENCE.finditer(self.text)):
            while last < len(self.spans) and self.spans[last][0] < end:
                last += 1
            if last == first or self.spans[last - 1][1] <= end:
                spans = [(a - start, b - start, x) for a, b, x in self.spans[first:last]]
                yield Example(self.text[start:end], spans)
                start, first = end, last


class HeldOut:
    """The sentences of dev and test files, matched whatever their punctuation, width or script."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._fold = Folding.build(digits=False)
        self._keys = {self._key(s.text) for e in examples for s in Example(e.text, []).sentences()}

    def __contains__(self, sentence: str) -> bool:
        return self._key(sentence) in self._keys

    def _key(self, sentence: str) -> str:
        return _NOT_WORDS.sub("", self._fold(sentence))
