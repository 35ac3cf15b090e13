"""A labelled file's sentences, with where each came from and what was odd about it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from model.data.example import Example, Labelled
from model.errors import ZitagError

Lines = Iterable[tuple[int, str]]

WORD = "WORD"


@dataclass
class Dataset:
    path: Path
    format: str = ""
    examples: list[Example] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # where each example starts
    notes: dict[str, list[int]] = field(default_factory=dict)  # what was done, and at which lines

    def add(self, line: int, text: str, spans: Iterable[Labelled]) -> None:
        """Keeps the spans that tags can express, and notes the others."""
        kept: list[Labelled] = []
        for start, end, label in sorted(set(spans), key=lambda s: (s[0], -s[1], s[2])):
            if text[start].isspace() or text[end - 1].isspace():
                self.note(line, "spans that start or end in whitespace, trimmed")
                inside = text[start:end]
                start += len(inside) - len(inside.lstrip())
                end = start + len(inside.strip())
            if kept and start < kept[-1][1]:
                self.note(line, "spans inside or across an earlier span, left out")
            elif start < end:
                kept.append((start, end, label))
        if text.strip():
            self.examples.append(Example(text, kept))
            self.lines.append(line)

    def note(self, line: int, what: str) -> None:
        self.notes.setdefault(what, []).append(line)

    def error(self, line: int, problem: str) -> ZitagError:
        return ZitagError(f"{self.path}, line {line}: {problem}")

    def labels(self) -> Counter[str]:
        return Counter(label for example in self.examples for *_, label in example.spans)

    def respell(self, known: Iterable[str] = ()) -> None:
        """Labels that differ only in case are one: spelt as in `known`, or else as most often."""
        counts = self.labels()
        preferred = [*known, *(label for label, _ in counts.most_common())]
        spelling = {label.casefold(): label for label in reversed(preferred)}
        renamed = {label: spelling[label.casefold()] for label in counts}
        if any(old != new for old, new in renamed.items()):
            self.examples = [example.relabel(renamed) for example in self.examples]
