"""Notices files as they arrive, and holds each back until it has been written."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import psutil

from batch import storage
from batch.inputs import Input

_LOOKING = 0.005  # the most of its time that an idle watch spends listing files


def arrivals(find: Callable[[], list[Input]], settle: float) -> Iterator[list[Input]]:
    """The files that are new or changed, have stood still for `settle` seconds, and are closed."""
    handed: dict[str, storage.Stamp] = {}
    still: dict[Input, tuple[storage.Stamp, float]] = {}
    while True:
        began, now, before, still = time.process_time(), time.monotonic(), still, {}
        for file in find():
            with suppress(OSError):  # it has gone again
                stamp = storage.stamp(file.path)
                if handed.get(file.path) != stamp:
                    same = file in before and before[file][0] == stamp
                    still[file] = before[file] if same else (stamp, now)
        ready = [file for file, (_, since) in still.items() if now - since >= settle]
        if ready:
            open_files = _being_written()
            ready = [file for file in ready if os.path.realpath(file.path) not in open_files]
        if ready:
            handed |= {file.path: still[file][0] for file in ready}
            yield ready
        else:
            patient = (time.process_time() - began) / _LOOKING
            time.sleep(min(max(0.5, patient), max(settle, 0.5) if still else 60))


def _being_written() -> set[str]:
    """Only Linux says how a file was opened, and only of the processes that we may see."""
    if not psutil.LINUX:
        return set()
    return {
        file.path
        for process in psutil.process_iter(["open_files"])
        for file in process.info["open_files"] or []
        if file.mode != "r"
    }
