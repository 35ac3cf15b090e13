"""Numbered lines from a text file, gzipped or not."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from model.errors import ZitagError

DEFAULT_ENCODING = "utf-8-sig"
MAX_LINE = 5_000_000  # characters

_REMEDY = "name the encoding with --encoding, such as gb18030, big5 or utf-16"
# Stands in for bytes that can't be decoded, so that the error can name their line.
_BAD = "\udcff"
codecs.register_error("zitag", lambda error: (_BAD, error.end))


def read_lines(
    path: Path, encoding: str = DEFAULT_ENCODING, remedy: str = _REMEDY
) -> Iterator[tuple[int, str]]:
    try:
        with (gzip.open if path.suffix.lower() == ".gz" else open)(path, "rb") as stream:
            yield from numbered(stream, str(path), encoding, remedy)
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise ZitagError(f"{path}: can't be read ({reason}); check the path and the file") from None


def numbered(
    stream: IO[bytes] | gzip.GzipFile, name: str, encoding: str, remedy: str = _REMEDY
) -> Iterator[tuple[int, str]]:
    """Lines without their ends. A line ends at LF, CRLF or CR, and nowhere else."""
    number = 1
    try:
        with io.TextIOWrapper(stream, encoding, "zitag") as text:
            while line := text.readline(MAX_LINE + 1):
                line = line.removesuffix("\n")
                if _BAD in line:
                    raise UnicodeError
                if len(line) > MAX_LINE:
                    raise ZitagError(
                        f"{name}, line {number}: over {MAX_LINE:,} characters; split the line"
                    )
                yield number, line
                number += 1
    except LookupError:
        raise ZitagError(f"unknown encoding {encoding!r}; try utf-8, gb18030 or big5") from None
    except UnicodeError:
        raise ZitagError(f"{name}, line {number}: not valid {encoding}; {remedy}") from None
