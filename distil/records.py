"""The recipe's files: JSON lines of a text and its spans, which `python -m model train` reads."""

import json
from collections.abc import Iterable
from pathlib import Path

from model.data.example import Example, HeldOut
from model.data.formats import read_labelled
from model.store import write_whole


def read(*paths: Path) -> list[Example]:
    return [example for path in paths for example in read_labelled(path).examples]


def held_out(paths: Iterable[Path]) -> HeldOut:
    return HeldOut(read(*paths))


def encode(examples: Iterable[Example]) -> bytes:
    lines = (json.dumps(example._asdict(), ensure_ascii=False) + "\n" for example in examples)
    return "".join(lines).encode()


def write(path: Path, examples: Iterable[Example]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, encode(examples))
