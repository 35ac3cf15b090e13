"""JSON lines: tokens and tags, or a text and its spans as we, doccano or CLUENER write them."""

import json
from collections.abc import Iterator
from typing import Any

from model.data.dataset import Dataset, Lines
from model.data.example import Labelled
from model.data.tags import TagReader, Token

_TAG_KEYS = "tags", "ner_tags", "labels", "label"
_SPAN_KEYS = "spans", "entities", "label", "labels"
_SHAPES = '{"text": …, "spans": [[start, end, label], …]} or {"tokens": […], "tags": […]}'


def read(dataset: Dataset, lines: Lines) -> None:
    reader = TagReader(dataset)
    for number, line in lines:
        if not line.strip():
            continue
        try:
            record = {key.lower(): value for key, value in json.loads(line).items()}
            if "tokens" in record and not {"text", "spans"} <= record.keys():
                reader.add(_tokens(dataset, number, record))
            else:
                text = record["text"] if "text" in record else record["data"]
                text.encode()  # refuses what is no text, and half of an emoji
                spans = [_checked(dataset, number, text, *span) for span in _spans(record)]
                dataset.add(number, text, spans)
        except json.JSONDecodeError as error:
            problem = f"not valid JSON ({error.msg}); put one whole object on each line"
            raise dataset.error(number, problem) from None
        except (AttributeError, LookupError, TypeError, ValueError, RecursionError):
            raise dataset.error(number, f"not a labelled record; write {_SHAPES}") from None
    reader.finish()


def _first(record: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return [record[key] for key in keys if key in record][0]  # noqa: RUF015


def _tokens(dataset: Dataset, number: int, record: dict[str, Any]) -> list[Token]:
    tokens, tags = record["tokens"], _first(record, _TAG_KEYS)
    "".join(tokens).encode()
    if len(tokens) != len(tags):
        raise dataset.error(number, f"{len(tokens)} tokens but {len(tags)} tags; give one for each")
    return [Token(number, token, str(tag)) for token, tag in zip(tokens, tags, strict=True)]


def _spans(record: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """Start, end, label and, where the file repeats it, the span's text."""
    spans = _first(record, _SPAN_KEYS)
    if isinstance(spans, dict):  # CLUENER, whose ends are inclusive
        for label, names in spans.items():
            for name, places in names.items():
                yield from ((start, last + 1, label, name) for start, last in places)
        return
    for span in spans:
        if isinstance(span, dict):
            start, end = (_first(span, (key, f"{key}_offset")) for key in ("start", "end"))
            yield start, end, span["label"], span.get("text")
        else:
            start, end, label = span
            yield start, end, label, None


def _checked(
    dataset: Dataset, number: int, text: str, start: int, end: int, label: str, name: str | None
) -> Labelled:
    if not (isinstance(label, str) and label.strip().encode()):
        raise dataset.error(number, f'the label {label!r} is no name; write one such as "LOC"')
    if not 0 <= start < end <= len(text):
        problem = f"the span [{start}, {end}) is empty or outside a text of {len(text)} characters"
    elif text[start:end] != name and name is not None:
        problem = f"the span [{start}, {end}) holds {text[start:end][:40]!r}, not {name[:40]!r}"
    else:
        return start, end, label.strip()
    raise dataset.error(number, f"{problem}; offsets count code points from 0, so correct them")
