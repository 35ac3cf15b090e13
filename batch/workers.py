"""Worker processes, each of which runs the pipeline over its share of the ranges.

Beam's own multi-process mode listens on every interface, and hangs if a worker is killed.
"""

import contextlib
import logging
import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import Connection, wait
from typing import Self

from batch.ranges import Range
from model import ZitagError


class Workers:
    """They start at once, and load Beam and the model while the driver plans."""

    def __init__(self, count: int, model: str, device: str) -> None:
        context = multiprocessing.get_context("spawn")
        self._workers = []
        for _ in range(count):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, model, device), daemon=True)
            process.start()
            theirs.close()
            self._workers.append((process, ours))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process, pipe in self._workers:
            process.kill()
            process.join()
            pipe.close()

    def assign(self, ranges: list[Range]) -> None:
        """Waits until each has loaded the model, so that even a job with no lines checks it."""
        for index, (_, pipe) in enumerate(self._workers):
            _receive(pipe)
            with contextlib.suppress(ConnectionError):  # `check` reports a worker that has died
                pipe.send(ranges[index :: len(self._workers)])

    def check(self, seconds: float) -> None:
        """Waits that long for a worker to fail, and raises its error."""
        for pipe in wait([pipe for _, pipe in self._workers], seconds):
            assert not isinstance(pipe, int)
            _receive(pipe)  # type: ignore[arg-type]


def _receive(pipe: Connection) -> None:
    try:
        problem = pipe.recv()
    except (EOFError, ConnectionError):
        problem = "a worker died, perhaps for lack of memory; run again, with fewer --workers"
    if problem:
        raise ZitagError(problem)


def _work(pipe: Connection, model: str, device: str) -> None:
    """Sends None when it is ready, and after that nothing but a problem."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the driver answers Ctrl-C
    watcher = threading.Thread(target=_end_with_driver, daemon=True)
    watcher.start()
    logging.disable()  # Beam warns of cloud libraries that we don't use, and logs errors twice
    try:
        from batch.handler import TaggerHandler
        from batch.pipeline import tag_ranges

        handler = TaggerHandler(model, device)
        handler.load_model()
        pipe.send(None)
        tag_ranges(pipe.recv(), handler)
    except ZitagError as error:
        pipe.send(str(error).partition(" [while running")[0])
    except OSError as error:
        pipe.send(f"{str(error).partition(' [while running')[0]}; check the paths and the disk")
    except EOFError:
        pass  # the driver has gone
    watcher.join()


def _end_with_driver() -> None:
    driver = multiprocessing.parent_process()
    assert driver is not None
    driver.join()
    os._exit(1)
