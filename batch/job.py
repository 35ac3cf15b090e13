"""The driver: reads each input in turn, keeps the workers fed, and finishes outputs in order."""

import json
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import NamedTuple

from batch import parts, storage, writers
from batch.folder import Folder
from batch.inputs import Input
from batch.lines import Reject
from batch.progress import Progress
from batch.records import Record, Records
from batch.settings import BadInput, Settings
from batch.tally import Tally
from batch.workers import Workers


@dataclass
class _Output:
    file: Input
    stamp: storage.Stamp
    rejects: str  # the file that they wait in
    rejected: int = 0
    heading: bytes = b""
    parts: list[str] = field(default_factory=list)


class _Step(NamedTuple):
    part: str
    size: int  # of input, as stored
    records: int
    characters: int
    fresh: bool


class Job:
    def __init__(self, settings: Settings, folder: Folder, workers: Workers, go_on: bool) -> None:
        """`go_on`: past an input that can't be tagged."""
        self._settings, self._folder, self._workers, self._go_on = settings, folder, workers, go_on
        self._waiting: deque[_Step | _Output] = deque()
        self._load = 0  # characters with the workers
        self.tally = Tally()
        self.done: dict[str, Input] = {}  # by name, with those that were finished before
        self.failures: dict[str, str] = {}
        self.tagged = self.characters = 0  # files and characters, by this run

    def run(self, files: Sequence[Input]) -> None:
        todo = []
        for file in files:
            stamp = storage.stamp(file.path)
            try:
                tally = self._folder.finished(file, stamp)
            except BadInput as error:
                self._fail(file, error)
                continue
            if tally:
                self._count(file, tally)
            else:
                todo.append(_Output(file, stamp, storage.temporary(self._folder.scratch)))
        for output in todo:
            if storage.exists(self._folder.output(output.file)):
                print(f"{output.file.path} has changed, and is tagged again", file=sys.stderr)
            self._folder.forget(output.file)
        size = sum(output.stamp[0] for output in todo)
        self._progress = Progress(size)
        self._workers.expect(size + 1000 * len(todo))
        try:
            for output in todo:
                try:
                    self._feed(output)
                except BadInput as error:
                    self._settle(0)
                    self._fail(output.file, error)
            self._settle(0)
        finally:
            self._progress.clear()
        if not self.failures:
            self._folder.clear()

    def _feed(self, output: _Output) -> None:
        path, name = output.file
        with ExitStack() as files:
            try:
                raw = files.enter_context(storage.reading(path))
            except OSError as error:
                raise BadInput(f"{path}: {error.strerror or error}; check its rights") from None
            records, position = Records(raw, path, self._settings), 0
            output.heading = writers.heading(self._settings.format, records.columns)
            for block in parts.cut(self._accepted(records, output, files)):
                part, fresh = parts.offer(
                    parts.Block(name, records.as_object, block), self._folder.parts
                )
                if fresh:
                    self._workers.send(part)
                size, position = raw.tell() - position, raw.tell()
                characters = sum(len(record[1]) for record in block)
                output.parts.append(part)
                self._waiting.append(_Step(part, size, len(block), characters, fresh))
                self._load += characters
                self._settle(self._workers.room)
        if not storage.exists(path) or storage.stamp(path) != output.stamp:
            raise BadInput(f"{path} changed while it was being read; run the job again")
        self._waiting.append(output)

    def _accepted(self, records: Records, output: _Output, files: ExitStack) -> Iterator[Record]:
        for record in records:
            if not isinstance(record, Reject):
                yield record
                continue
            if not self._settings.skip:
                place = f"{output.file.path}, line {record.line}"
                raise BadInput(f"{place}: {record.reason} (or add --on-error skip)")
            if not output.rejected:
                rejects = files.enter_context(storage.writing(output.rejects))
            rejects.write(writers.to_bytes(json.dumps(record._asdict(), ensure_ascii=False) + "\n"))
            output.rejected += 1

    def _settle(self, room: int) -> None:
        """Takes in what is finished, and waits until no more than `room` blocks' worth is out."""
        while self._waiting:
            head = self._waiting[0]
            if isinstance(head, _Output):
                rejects = head.rejects, head.rejected
                tally = self._folder.finish(
                    head.file, head.stamp, head.heading, head.parts, rejects
                )
                self._count(head.file, tally)
                self.tagged += 1
            elif storage.exists(head.part):
                storage.remove(f"{head.part}.block")
                self._progress.advance(*head[1:])
                self._load -= head.characters
                self.characters += head.characters * head.fresh
            elif self._load >= room * parts.BLOCK or len(self._waiting) > 16 * room:
                self._workers.check(0.05)
                self._progress.show()
                continue
            else:
                return
            self._waiting.popleft()

    def _count(self, file: Input, tally: Tally) -> None:
        self.failures.pop(file.name, None)
        if file.name in self.done:  # it changed while it was watched
            self.tally = Tally()
            for receipt in filter(None, map(self._folder.receipt, self.done.values())):
                self.tally.add(Tally.parse(receipt["tally"]))
        else:
            self.done[file.name] = file
            self.tally.add(tally)

    def _fail(self, file: Input, error: BadInput) -> None:
        if not self._go_on:
            raise error
        print(f"error: {error}", file=sys.stderr)
        self.failures[file.name] = str(error)
