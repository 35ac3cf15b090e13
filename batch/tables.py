"""The rows of a CSV or TSV file, under its header."""

import csv
from collections import deque
from collections.abc import Collection, Iterator
from itertools import islice

from batch.lines import MAX_LINE, Reject
from batch.settings import BadInput

Row = tuple[int, str, list[str]]  # its first line, its text and its other cells

_TITLE_LINES = 10  # that may stand above the header

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))


def find_field(names: Collection[str], field: str) -> str | None:
    if field in names:
        return field
    return next((name for name in names if name.strip().casefold() == field.casefold()), None)


def no_field(names: Collection[str], field: str) -> str:
    listed = ", ".join(f"{name!r:.40}" for name in islice(names, 50))
    return f"no field {field!r}; name the text with --field, one of: {listed}"


class Table:
    def __init__(
        self, lines: Iterator[tuple[int, str] | Reject], path: str, field: str, tabs: bool
    ) -> None:
        self._lines = lines
        self._again: deque[tuple[int, str] | Reject] = deque()
        self._width, self._column = 0, 0
        self.others: list[str] = []
        seen = []
        for line in islice(filter(lambda line: line[1].strip(), lines), _TITLE_LINES):
            if isinstance(line, Reject):
                raise BadInput(f"{path}, line {line.line}: {line.reason}")
            for self._separator in "\t,;" if tabs else ",;\t":
                names = next(csv.reader([line[1]], delimiter=self._separator))
                seen.append((line[0], names))
                if (name := find_field(names, field)) is not None:
                    self._width, self._column = len(names), names.index(name)
                    self.others = names[: self._column] + names[self._column + 1 :]
                    return
        if seen:
            number, names = max(seen[:9], key=lambda header: len(header[1]))
            raise BadInput(f"{path}, line {number}: {no_field(names, field)}")

    def __iter__(self) -> Iterator[Row | Reject]:
        while line := self._next():
            if isinstance(line, Reject):
                yield line
                continue
            taken = [line]
            try:
                reader = csv.reader(self._record(taken), delimiter=self._separator, strict=True)
                cells = next(reader)
            except csv.Error:
                # Only the first line is to blame: a stray quote mustn't swallow the rows below.
                self._again.extendleft(reversed(taken[1:]))
                del taken[1:]
                if self._separator != "\t":  # many TSV files have no quoting
                    yield Reject(line[0], "a quote is unmatched; correct it", line[1].rstrip())
                    continue
                cells = line[1].rstrip("\r\n").split("\t")
            if not any(map(str.strip, cells)):
                continue
            if len(cells) < self._width or any(cells[self._width :]):
                reason = f"{len(cells)} cells, but the header has {self._width}; check the quotes"
                yield Reject(line[0], reason, "".join(text for _, text in taken).rstrip("\r\n"))
            else:
                others = cells[: self._column] + cells[self._column + 1 : self._width]
                yield line[0], cells[self._column], others

    def _next(self) -> tuple[int, str] | Reject | None:
        return self._again.popleft() if self._again else next(self._lines, None)

    def _record(self, taken: list[tuple[int, str]]) -> Iterator[str]:
        """The lines of one record, as the reader asks for them."""
        size = len(taken[0][1])
        yield taken[0][1]
        while size <= MAX_LINE and (line := self._next()):
            if isinstance(line, Reject):
                self._again.appendleft(line)
                return
            taken.append(line)
            size += len(line[1])
            yield line[1]
