"""The output folder: finished outputs, a receipt for each, and the parts of unfinished ones."""

import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from filelock import FileLock, Timeout

from batch import parts, storage
from batch.inputs import Input
from batch.settings import BadInput, Settings
from batch.tally import Tally
from model import ZitagError

FORMAT = 1

_REMEDY = "delete it, add --overwrite, or choose another --output"


class Folder:
    def __init__(self, path: str, settings: Settings) -> None:
        self.shown, self.root = path.rstrip("/") or path, storage.absolute(path)
        self._settings, self._work = settings, f"{self.root}/.zitag"
        self._identity = settings.identity()
        self.parts = f"{self._work}/parts/{_digest(json.dumps(self._identity))}"
        self.scratch = f"{self.parts}/scratch"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system frees the lock however the job ends. For a store, it is on this machine."""
        local = storage.is_local(self.root)
        home = self._work if local else tempfile.gettempdir()
        os.makedirs(home, exist_ok=True)
        lock = FileLock(f"{home}/{'' if local else _digest(self.root) + '.'}lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise ZitagError(
                f"another job is writing to {self.shown}; wait for it, or choose another --output"
            ) from None
        try:
            marker = f"{self._work}/format"
            if storage.exists(marker) and storage.read(marker).strip() not in (b"", b"%d" % FORMAT):
                raise ZitagError(f"{self.shown} was written by a later zitag; upgrade to go on")
            storage.remove_folder(self.scratch)
            self.write(marker, b"%d\n" % FORMAT)
            yield
        finally:
            lock.release()

    def output(self, file: Input) -> str:
        return f"{self.root}/{file.name}.{self._settings.format}"

    def write(self, path: str, content: bytes) -> None:
        with storage.whole(path, self.scratch) as stream:
            stream.write(content)

    def finished(self, file: Input, stamp: storage.Stamp) -> Tally | None:
        """What the output holds, or None if it is to be made. Raises rather than lose work."""
        output = self.output(file)
        if not storage.exists(output):
            return None
        receipt, shown = self.receipt(file), f"{self.shown}{output[len(self.root) :]}"
        if not receipt:
            raise BadInput(f"{shown} is there, and no job made it; {_REMEDY}")
        for option, value in receipt["settings"].items():
            if self._identity[option] != value:  # going on would mix two jobs in one folder
                raise ZitagError(f"{shown} was made with another {option}; {_REMEDY}")
        if receipt["input"] != self._relative(file):
            raise BadInput(f"{shown} was made from a file other than {file.path}; {_REMEDY}")
        if tuple(receipt["stamp"]) == stamp:
            return Tally.parse(receipt["tally"])
        if receipt["crc32"] != _checksum(output):
            raise BadInput(f"{file.path} has changed, and {shown} has been edited; {_REMEDY}")
        return None

    def receipt(self, file: Input) -> dict[str, Any] | None:
        try:
            return json.loads(storage.read(self._receipt_path(file)))
        except (OSError, ValueError):
            return None

    def finish(
        self,
        file: Input,
        stamp: storage.Stamp,
        heading: bytes,
        names: Iterable[str],
        rejects: tuple[str, int],
    ) -> Tally:
        """Joins the parts. The output comes last, so one that exists has its own receipt."""
        output, joined = self.output(file), storage.temporary(self.scratch)
        tally, crc = Tally(rejects=rejects[1]), zlib.crc32(heading)
        with storage.writing(joined) as stream:
            stream.write(heading)
            for name in names:
                found, body = parts.read_part(name)
                stream.write(body)
                tally.add(found)
                crc = zlib.crc32(body, crc)
            storage.sync(stream)
        self.forget(file)
        if tally.rejects:
            storage.move(rejects[0], f"{output}.rejects")
        receipt = {
            "input": self._relative(file),
            "stamp": stamp,
            "settings": self._identity,
            "crc32": crc,
            "tally": vars(tally.trim()),
        }
        self.write(self._receipt_path(file), json.dumps(receipt).encode())
        storage.move(joined, output)
        for name in names:
            storage.remove(name)
        return tally

    def forget(self, file: Input) -> None:
        for suffix in "", ".rejects":
            storage.remove(self.output(file) + suffix)

    def other_parts(self) -> bool:
        """Whether a job with other settings was left unfinished here."""
        paths = storage.under(f"{self._work}/parts")
        return any(
            not path.replace(os.sep, "/").startswith(self.parts.replace(os.sep, "/"))
            for path in paths
        )

    def clear(self, everything: bool = False) -> None:
        storage.remove_folder(f"{self._work}/parts" if everything else self.parts)

    def _receipt_path(self, file: Input) -> str:
        return f"{self._work}/receipts/{_digest(f'{file.name}.{self._settings.format}')}"

    def _relative(self, file: Input) -> str:
        """So that a receipt still holds when both folders are moved."""
        if storage.is_local(file.path) and storage.is_local(self.root):
            return os.path.relpath(file.path, self.root).replace(os.sep, "/")
        return storage.absolute(file.path)


def _digest(text: str) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:32]


def _checksum(path: str) -> int:
    crc = 0
    with storage.reading(path) as stream:
        while chunk := stream.read(1 << 20):
            crc = zlib.crc32(chunk, crc)
    return crc
