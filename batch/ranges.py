"""Cuts a text file into ranges of whole lines, each of which a worker can read by itself."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple

from model import ZitagError

RANGE_SIZE = 1 << 18  # characters, before the rest of the last line
MAX_LINE = 5_000_000

# Stands in for bytes that can't be decoded, so that the error can name their line.
_BAD = "\udcff"
codecs.register_error("zitag.batch", lambda error: (_BAD, error.end))


class Range(NamedTuple):
    path: str
    encoding: str
    position: int  # from `tell`, which also records a decoder's state, so any encoding can be cut
    characters: int
    first_line: int
    part: str  # the file that its records go to


def plan(path: Path, encoding: str, parts: Iterator[str]) -> Iterator[Range]:
    """Reads the whole file, so bad bytes stop a job before it has spent hours on the rest."""
    line = 1
    try:
        with _open(str(path), encoding) as stream:
            while True:
                position, head = stream.tell(), stream.read(RANGE_SIZE)
                if not head:
                    return
                text = head + stream.readline(MAX_LINE + 1)
                if _BAD in text:
                    line += text.count("\n", 0, text.index(_BAD))
                    raise UnicodeError
                if len(text.removesuffix("\n")) - (head.rfind("\n") + 1) > MAX_LINE:
                    line += head.count("\n")
                    raise ZitagError(f"{path}, line {line}: over {MAX_LINE:,} characters; split it")
                yield Range(str(path), encoding, position, len(text), line, next(parts))
                line += text.count("\n")
    except LookupError:
        raise ZitagError(f"unknown encoding {encoding!r}; try utf-8, gb18030 or big5") from None
    except UnicodeError:
        raise ZitagError(
            f"{path}, line {line}: not valid {encoding}; "
            "name the encoding with --encoding, such as gb18030, big5 or utf-16"
        ) from None


def read(where: Range) -> list[str]:
    with _open(where.path, where.encoding) as stream:
        stream.seek(where.position)
        text = stream.read(where.characters)
    if len(text) != where.characters or _BAD in text:
        raise ZitagError(f"{where.path} changed while it was being tagged; run the job again")
    return text.removesuffix("\n").split("\n")


def _open(path: str, encoding: str) -> IO[str]:
    return open(path, encoding=encoding, errors="zitag.batch")
