"""How far a job has come: one changing line on a terminal, and plain lines anywhere else."""

import sys
import time
from datetime import timedelta


class Progress:
    """The share done is of the input's bytes as stored, which is all that is known beforehand."""

    def __init__(self, size: int) -> None:
        self._terminal = sys.stderr.isatty()
        self._size, self._done, self._resumed = size, 0, 0
        self._records = self._characters = 0
        self._began = self._shown = time.monotonic()

    def advance(self, size: int, records: int, characters: int, fresh: bool) -> None:
        """`fresh`: tagged now, and so part of the rate."""
        self._done += size
        self._records += records
        self._resumed += size * (not fresh)
        self._characters += characters * fresh
        self.show()

    def show(self) -> None:
        now = time.monotonic()
        if now - self._shown < (0.25 if self._terminal else 10):
            return
        self._shown, seconds = now, now - self._began
        line = f"{self._done / max(self._size, self._done, 1):.0%}, {self._records:,} records"
        if fresh := self._done - self._resumed:
            left = timedelta(seconds=round(max(self._size - self._done, 0) * seconds / fresh))
            line += f", {self._characters / seconds:,.0f} characters a second, {left} left"
        start, end = ("\r\x1b[K", "") if self._terminal else ("", "\n")
        print(start + line, end=end, file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
