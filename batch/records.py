"""An input's records: lines of text, JSON lines, or the rows of a table."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from batch import tables
from batch.lines import Reject, read_lines
from batch.settings import Settings

Fields = Sequence[tuple[str, str]]  # the other fields: each one's name, and its value as JSON
Record = tuple[int, str, Fields]  # with its line and its text

_FORMATS = {"jsonl": "jsonl", "ndjson": "jsonl", "json": "jsonl", "csv": "csv", "tsv": "tsv"}
_KEY = re.compile(r'\s*[{,]\s*("(?:[^"\\]|\\.)*")\s*:\s*')
_decode = json.JSONDecoder().raw_decode
_quote = json.encoder.encode_basestring


class Records:
    """Iterates over records and rejects, in order."""

    def __init__(self, raw: IO[bytes], path: str, settings: Settings) -> None:
        suffix = path.lower().removesuffix(".gz").rpartition(".")[2]
        kind = settings.input_format
        self._kind = _FORMATS.get(suffix, "text") if kind == "auto" else kind
        self._lines, self._field = read_lines(raw, path, settings.encoding), settings.field
        self.as_object = self._kind == "jsonl"  # see `writers.body`
        self.columns = ["fields"] * self.as_object  # that a CSV output carries through
        if self._kind in ("csv", "tsv"):
            self._table = tables.Table(self._lines, path, self._field, self._kind == "tsv")
            self.columns = self._table.others

    def __iter__(self) -> Iterator[Record | Reject]:
        if self._kind in ("csv", "tsv"):
            for row in self._table:
                if isinstance(row, Reject):
                    yield row
                else:
                    yield row[0], row[1], [*zip(self.columns, map(_quote, row[2]), strict=True)]
            return
        for line in self._lines:
            if isinstance(line, Reject):
                yield line
            elif self._kind == "text":
                yield line[0], line[1].rstrip("\r\n"), ()
            elif line[1].strip():
                yield _from_json(line[0], line[1].strip(), self._field)


def _from_json(number: int, line: str, field: str) -> Record | Reject:
    try:
        values = json.loads(line)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "nested too deeply, or a number too long")
        return Reject(number, f"not JSON ({reason}); put one object on each line", line)
    if not isinstance(values, dict):
        return Reject(number, "not a JSON object; put one object on each line", line)
    name = tables.find_field(values, field)
    if name is None:
        return Reject(number, tables.no_field(values, field), line)
    if not isinstance(values[name], str):
        return Reject(number, f"the field {name!r} isn't a string; correct it", line)
    return number, values[name], [*_others(line, name)] if len(values) > 1 else ()


def _others(line: str, text_field: str) -> Iterable[tuple[str, str]]:
    """Values as they are written, since reading and writing them would round numbers."""
    place = 0
    while key := _KEY.match(line, place):
        name, (_, place) = json.loads(key[1]), _decode(line, key.end())
        if name != text_field:
            yield name, line[key.end() : place]
