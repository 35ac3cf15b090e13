"""Worker processes, each of which runs the pipeline over the blocks that it is sent.

Beam's own multi-process mode listens on every interface, and hangs if a worker is killed.
"""

import gc
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, Self

from batch.settings import Settings
from model import ZitagError

_WORTH_A_WORKER = 2_000_000  # bytes of input, which take about as long as starting one
_THREAD_POOLS = "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"


class Runner(NamedTuple):
    flags: list[str]  # Beam's
    scheduler: str | None  # Dask's
    elsewhere: bool  # if so, a worker only submits pipelines


class Workers:
    def __init__(self, most: int, settings: Settings, runner: Runner) -> None:
        self._most, self._arguments = most, (settings, runner)
        self._blocks_each = 256 if runner.elsewhere else 6
        self._processes: list[Any] = []
        self._backlog: dict[Any, int] = {}  # by pipe: blocks sent, and not yet taken up
        self._wanted = 1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()

    @property
    def room(self) -> int:
        """How many blocks keep them all busy."""
        return self._blocks_each * self._wanted

    def expect(self, size: int) -> None:
        """No more start than this much input is worth."""
        self._wanted = max(self._wanted, min(self._most, 1 + size // _WORTH_A_WORKER))

    def send(self, part: str) -> None:
        while len(self._processes) < self._wanted:
            self._start()
        self.check(0)
        pipe = min(self._backlog, key=self._backlog.__getitem__)
        self._backlog[pipe] += 1
        with suppress(ConnectionError):  # `check` reports a worker that has died
            pipe.send(part)

    def check(self, seconds: float) -> None:
        """Waits up to that long for word from a worker, and raises any error."""
        pipe: Any
        for pipe in wait(list(self._backlog), seconds):
            try:
                problem = pipe.recv()
            except (EOFError, ConnectionError):
                problem = "a worker died, perhaps for lack of memory; run again to go on"
            if problem:
                raise ZitagError(problem)
            self._backlog[pipe] -= 1

    def _start(self) -> None:
        os.environ.update(dict.fromkeys(_THREAD_POOLS, "1"))
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        self._processes.append(context.Process(target=_work, args=(theirs, *self._arguments)))
        # The driver answers Ctrl-C, and a worker inherits this from its first moment.
        answer = signal.signal(signal.SIGINT, signal.SIG_IGN)
        self._processes[-1].start()
        signal.signal(signal.SIGINT, answer)
        theirs.close()
        self._backlog[ours] = 0


def _work(pipe: Connection, settings: Settings, runner: Runner) -> None:
    """Sends None for each block that it takes up, and a line of text if it fails."""
    watcher = threading.Thread(target=_end_with_driver, daemon=True)
    watcher.start()
    logging.disable()  # Beam warns of cloud libraries that we don't use, and logs errors twice

    def arrived() -> Iterator[str]:
        while pipe.poll(0.05):
            part = pipe.recv()
            pipe.send(None)
            yield part

    try:
        # An optional part of RunInference, which would spend 2 s and 250 MB on importing torch.
        sys.modules["apache_beam.ml.inference.model_manager"] = None  # type: ignore[assignment]
        from batch import pipeline
        from batch.handler import TaggerHandler

        handler = TaggerHandler(settings.tagging)
        gc.freeze()  # or each collection would walk all of Beam
        while pipe.poll(None):
            if runner.elsewhere:
                pipeline.run_elsewhere([*arrived()], handler, settings.format, *runner[:2])
            else:
                pipeline.run_here(arrived, handler, settings.format, runner.flags)
    except Exception as error:
        message = str(error).partition(" [while running")[0].strip().partition("\n")[0]
        if not isinstance(error, ZitagError):
            where = runner.scheduler or "the disk and the paths"
            kind = f"{type(error).__name__}: ".removeprefix("RuntimeError: ")  # Beam's wrapper
            message = f"{kind}{message}; check {where}, and run again to go on"
        with suppress(ConnectionError):  # the driver has gone
            pipe.send(message)
    watcher.join()


def _end_with_driver() -> None:
    driver = multiprocessing.parent_process()
    assert driver is not None
    driver.join()
    os._exit(1)
