"""Varies training sentences, so that a network learns contexts as well as names."""

from collections.abc import Iterable, Sequence
from random import Random

from model.data.example import Example


class Swapper:
    """Swaps spans for others of the same label, drawing rare names as often as common ones."""

    def __init__(self, examples: Iterable[Example]) -> None:
        names: dict[str, set[str]] = {}
        for text, spans in examples:
            for start, end, label in spans:
                if _swappable(start, end):
                    names.setdefault(label, set()).add(text[start:end])
        self._names: dict[str, Sequence[str]] = {label: sorted(n) for label, n in names.items()}

    def __call__(self, example: Example, rate: float, random: Random) -> Example:
        text, spans, done = "", [], 0
        for start, end, label in example.spans:
            name = example.text[start:end]
            if _swappable(start, end) and random.random() < rate:
                name = random.choice(self._names[label])
            text += example.text[done:start] + name
            spans.append((len(text) - len(name), len(text), label))
            done = end
        return Example(text + example.text[done:], spans)


def _swappable(start: int, end: int) -> bool:
    """A single character, such as 中 in 中美, stands where no full name could."""
    return end - start > 1
