"""The driver: plans the ranges, has the workers tag them, and joins their parts in order."""

import itertools
import os
import sys
import tempfile
from pathlib import Path

from tqdm import tqdm

from batch import ranges, records
from batch.workers import Workers


def run_job(
    files: dict[Path, Path], folder: Path, model: str, device: str, encoding: str, count: int
) -> records.Counts:
    """Tags each input into its output under `folder`, with `count` workers."""
    counts = records.Counts()
    folder.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(prefix=".parts-", dir=folder) as scratch,
        Workers(count, model, device) as workers,
    ):
        names = (os.path.join(scratch, str(number)) for number in itertools.count())
        plans = [list(ranges.plan(path, encoding, names)) for path in files]
        todo = [where for plan in plans for where in plan]
        workers.assign(todo)
        with tqdm(
            total=sum(where.characters for where in todo),
            unit=" chars",
            unit_scale=True,
            leave=False,
            mininterval=0.2 if sys.stderr.isatty() else 10,
        ) as bar:
            for output, plan in zip(files.values(), plans, strict=True):
                with open(os.path.join(scratch, "joined"), "wb") as joined:
                    for where in plan:
                        while not os.path.exists(where.part):
                            workers.check(0.02)
                        records.move_part(where, joined, counts)
                        bar.update(where.characters)
                    joined.flush()
                    os.fsync(joined.fileno())
                output.parent.mkdir(parents=True, exist_ok=True)
                os.replace(joined.name, output)
    return counts
