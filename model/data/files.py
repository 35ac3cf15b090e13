"""Numbered lines from a text file, gzipped or not."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from model.errors import ZitagError

DEFAULT_ENCODING = "utf-8-sig"

# What the "surrogateescape" handler leaves in place of a byte that it can't decode.
_BAD_BYTE = re.compile("[\udc80-\udcff]")


def read_lines(path: Path, encoding: str = DEFAULT_ENCODING) -> Iterator[tuple[int, str]]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding=encoding, errors="surrogateescape") as stream:
            yield from numbered(stream, str(path), encoding)
    except LookupError:
        raise ZitagError(f"unknown encoding {encoding!r}; try utf-8, gb18030 or big5") from None
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise ZitagError(f"{path}: can't be read ({reason}); check the path and the file") from None


def numbered(stream: Iterable[str], name: str, encoding: str) -> Iterator[tuple[int, str]]:
    """The lines of a stream that was opened with `errors="surrogateescape"`, without their ends."""
    number = 0
    try:
        for number, line in enumerate(stream, 1):
            if _BAD_BYTE.search(line):
                raise _undecodable(name, number, encoding)
            yield number, line.removesuffix("\n")
    except UnicodeError:
        raise _undecodable(name, number + 1, encoding) from None


def _undecodable(name: str, line: int, encoding: str) -> ZitagError:
    return ZitagError(
        f"{name}, line {line}: not valid {encoding}; "
        "name the encoding with --encoding, such as gb18030, big5 or utf-16"
    )
