"""Parts: the JSON lines of one range, under a first line that counts what they hold."""

import json
import os
import shutil
from collections import Counter
from dataclasses import dataclass, field
from typing import IO

from batch.ranges import Range
from model import Doc

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


@dataclass
class Counts:
    lines: int = 0
    characters: int = 0
    labels: Counter[str] = field(default_factory=Counter)


def write_part(where: Range, docs: list[Doc]) -> None:
    """The part appears whole, so its being there means that the range is done."""
    labels = Counter(span.label for doc in docs for span in doc.spans)
    rows = [_encode([len(docs), sum(len(doc.text) for doc in docs), labels])]
    rows += (_encode({"line": n, **doc.as_dict()}) for n, doc in enumerate(docs, where.first_line))
    with open(f"{where.part}.partial", "wb") as stream:
        stream.write(("\n".join(rows) + "\n").encode())
    os.replace(stream.name, where.part)


def move_part(where: Range, output: IO[bytes], counts: Counts) -> None:
    """Appends a part's records to `output`, adds it to the counts, and deletes it."""
    with open(where.part, "rb") as stream:
        lines, characters, labels = json.loads(stream.readline())
        shutil.copyfileobj(stream, output)
    os.remove(where.part)
    counts.lines += lines
    counts.characters += characters
    counts.labels.update(labels)
