"""Tagged records as JSON lines, CoNLL columns, or a CSV of entities."""

import json
import re
from collections.abc import Iterator, Sequence

from batch.records import Fields, Record
from model import Doc, Span, spreadsheet

_COLUMNS = "line", "start", "end", "label", "text", "score", "context"
_OURS = frozenset({"line", "text", "spans", "words"})
_CONTEXT = 20  # characters on each side

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def to_bytes(text: str) -> bytes:
    """Half of a surrogate pair, which JSON input can hold, is written as its JSON escape."""
    return text.encode(errors="backslashreplace")


def heading(format: str, columns: Sequence[str]) -> bytes:
    names = [*_COLUMNS, *(f"input_{name}" if name in _COLUMNS else name for name in columns)]
    return to_bytes(f"\ufeff{spreadsheet([names])}" if format == "csv" else "")


def body(format: str, records: Sequence[Record], docs: Sequence[Doc], as_object: bool) -> bytes:
    """`as_object`: in a CSV, the other fields share one cell, since they may vary by record."""
    pairs = zip(records, docs, strict=True)
    if format == "jsonl":
        return to_bytes("".join([_json(record, doc) for record, doc in pairs]))
    if format == "conll":
        return "".join(map(_conll, docs)).encode(errors="replace")
    return to_bytes(
        spreadsheet(row for record, doc in pairs for row in _rows(record, doc, as_object))
    )


def _json(record: Record, doc: Doc) -> str:
    line, _, fields = record
    ours = _encode({"line": line, **doc.as_dict()})
    if not fields:
        return f"{ours}\n"
    taken = _OURS.union(name for name, _ in fields)
    renamed = [(_free(name, taken) if name in _OURS else name, value) for name, value in fields]
    return f"{ours[:-1]}, {_members(renamed)}}}\n"


def _free(name: str, taken: frozenset[str]) -> str:
    while name in taken:
        name = f"input_{name}"
    return name


def _members(fields: Fields) -> str:
    return ", ".join(f"{_encode(name)}: {value}" for name, value in fields)


def _conll(doc: Doc) -> str:
    tags = _tags(doc.spans, len(doc.text))
    middle = (
        [""] * len(tags) if doc.words is None else [f"{x}\t" for x in _tags(doc.words, len(tags))]
    )
    rows = [
        f" \t{tag}\n" if char.isspace() else f"{char}\t{word}{tag}\n"
        for char, word, tag in zip(doc.text, middle, tags, strict=True)
    ]
    return f"{''.join(rows)}\n" if doc.text.strip() else ""


def _tags(spans: Sequence[Span], length: int) -> list[str]:
    tags = ["O"] * length
    for span in spans:
        label = re.sub(r'[\s,;"]', "_", span.label)
        tags[span.start : span.end] = [f"B-{label}", *[f"I-{label}"] * (span.end - span.start - 1)]
    return tags


def _rows(record: Record, doc: Doc, as_object: bool) -> Iterator[list[object]]:
    line, text, fields = record
    others = [f"{{{_members(fields)}}}"] if as_object else [json.loads(x) for _, x in fields]
    words = [] if doc.words == doc.spans else doc.words or []
    for span in doc.spans + words:
        context = text[max(span.start - _CONTEXT, 0) : span.end + _CONTEXT]
        yield [line, *span[:4], round(span.score, 3), context, *others]
