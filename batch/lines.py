"""The numbered lines of an input, gzipped or not. A bad line is marked, and the rest go on."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from typing import IO, NamedTuple

from batch.settings import BadInput

MAX_LINE = 2_000_000  # characters

_KEPT = 1000  # characters of a line that is too long
_ESCAPED = re.compile("[\udc00-\udcff]")
_errors = 0  # so far; searching every line for them would cost more than decoding it


def _escape(error: UnicodeError) -> tuple[str, int]:
    """Like surrogateescape, but for any byte, so that it also serves UTF-16."""
    global _errors
    assert isinstance(error, UnicodeDecodeError)
    _errors += 1
    return "".join(chr(0xDC00 + byte) for byte in error.object[error.start : error.end]), error.end


codecs.register_error("zitag.batch", _escape)


class Reject(NamedTuple):
    line: int
    reason: str  # with its remedy
    content: str


def read_lines(raw: IO[bytes], path: str, encoding: str) -> Iterator[tuple[int, str] | Reject]:
    """Each line keeps its end, which is LF, CRLF or CR and nothing else."""
    undecodable = (
        f"not valid {encoding}; name the encoding with --encoding, such as gb18030, big5 or utf-16"
    )
    number, errors = 0, _errors
    try:
        stream = gzip.GzipFile(fileobj=raw) if path.lower().endswith(".gz") else raw
        text = io.TextIOWrapper(stream, encoding, "zitag.batch", newline="")
        line = text.readline(MAX_LINE + 2)
        while line:
            number += 1
            if len(line) > MAX_LINE and len(line.rstrip("\r\n")) > MAX_LINE:
                yield Reject(number, f"over {MAX_LINE:,} characters; split it", line[:_KEPT])
                while line and line[-1] not in "\r\n":
                    line = text.readline(MAX_LINE)
                cut, line = line.endswith("\r"), text.readline(MAX_LINE + 2)
                if not (cut and line == "\n"):  # the limit can fall inside a CRLF
                    continue
            elif _errors != errors and _ESCAPED.search(line):
                shown = _ESCAPED.sub(lambda found: f"\\x{ord(found[0]) & 255:02x}", line)
                yield Reject(number, undecodable, shown.rstrip("\r\n"))
            else:
                yield number, line
            line = text.readline(MAX_LINE + 2)
        text.detach()  # the caller still asks where the file stands
    except UnicodeError:  # UTF-16 with no byte-order mark
        raise BadInput(f"{path}, line {number + 1}: {undecodable}") from None
    except (OSError, EOFError, zlib.error) as error:
        raise BadInput(
            f"{path}, line {number + 1}: can't be read ({error}); the file is cut short or "
            "damaged, so copy it again"
        ) from None
