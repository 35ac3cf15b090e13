"""A labelled sentence, and keeping held-out sentences out of training."""

import re
from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import NamedTuple

from model.text import Folding

Labelled = tuple[int, int, str]  # start, end, label

_SENTENCE = re.compile(r".+?(?:[。！？!?\n]+[”’」』）)]*|\Z)", re.DOTALL)
_CLAUSE_END = re.compile(r"(?<=\w)[，。；！？,;!?]")
_NOT_WORDS = re.compile(r"\W+")


class Example(NamedTuple):
    text: str
    spans: list[Labelled]

    def relabel(self, labels: Mapping[str, str]) -> "Example":
        """Renames the labels in `labels`, and drops the spans of any other."""
        return Example(self.text, [(a, b, labels[x]) for a, b, x in self.spans if x in labels])

    def unfinished(self, random: Random) -> "Example":
        """Stops just before the mark that closes one of its clauses, as typed text often does."""
        ends = [found.start() for found in _CLAUSE_END.finditer(self.text)]
        end = random.choice(ends or [len(self.text)])
        if any(a < end < b for a, b, _ in self.spans):
            return self
        return Example(self.text[:end], [span for span in self.spans if span[1] <= end])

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
