"""A labelled sentence, and keeping held-out sentences out of training."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from model.text import Folding

Labelled = tuple[int, int, str]  # start, end, label

_SENTENCE = re.compile(r".+?(?:[。！？!?]+[”’」』）)]*|$)", re.DOTALL)
_NOT_WORDS = re.compile(r"\W+")


class Example(NamedTuple):
    text: str
    spans: list[Labelled]

    def relabel(self, labels: Mapping[str, str]) -> "Example":
        """Renames the labels in `labels`, and drops the spans of any other."""
        return Example(self.text, [(a, b, labels[x]) for a, b, x in self.spans if x in labels])

    def sentences(self) -> Iterator["Example"]:
        """Cuts at sentence ends, except inside a span."""
        inside = {i for a, b, _ in self.spans for i in range(a + 1, b)}
        start = 0
        for end in (m.end() for m in _SENTENCE.finditer(self.text) if m.end() not in inside):
            spans = [(a - start, b - start, x) for a, b, x in self.spans if start <= a < end]
            yield Example(self.text[start:end], spans)
            start = end


class HeldOut:
    """The sentences of dev and test files, matched whatever their punctuation, width or script."""

    def __init__(self, examples: Iterable[Example]) -> None:
        self._fold = Folding.build(digits=False)
        self._keys = {self._key(s.text) for e in examples for s in Example(e.text, []).sentences()}

    def __contains__(self, sentence: str) -> bool:
        return self._key(sentence) in self._keys

    def _key(self, sentence: str) -> str:
        return _NOT_WORDS.sub("", self._fold(sentence))
