"""The batch job's peak memory and speed, on inputs of several sizes."""

import argparse
import contextlib
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import news
from model.errors import run_command


def measure(lines: list[str], megabytes: int, workers: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        characters = 0
        with Path(folder, "input.txt").open("wb") as stream:
            for line in itertools.cycle(lines):
                if stream.tell() >= megabytes * 1e6:
                    break
                stream.write(f"{line}\n".encode())
                characters += len(line)
        arguments = ["--input", stream.name, "--output", folder, "--workers", str(workers)]
        began, peak = time.monotonic(), 0
        job = psutil.Popen(
            [sys.executable, "-m", "batch.run", *arguments], stdout=subprocess.DEVNULL
        )
        while job.poll() is None:
            with contextlib.suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(p.memory_info().rss for p in [job, *job.children(True)]))
            time.sleep(0.1)
        if job.returncode:
            sys.exit(job.returncode)
        rate = characters / (time.monotonic() - began)
    return f"| {megabytes} MB | {workers} | {peak / 2**20:.0f} MB | {rate:,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.batch_memory", description=__doc__)
    parser.add_argument("--text", type=Path, default=news.DEFAULT, help="5M characters or more")
    parser.add_argument("--megabytes", type=int, nargs="+", default=[20, 200])
    parser.add_argument("--workers", type=int, default=1)
    options = parser.parse_args()
    lines = news.sentences(options.text, 5_000_000)
    rows = [measure(lines, size, options.workers) for size in options.megabytes]
    print("| input | workers | peak memory, all processes | characters/s |\n|--:|--:|--:|--:|")
    print(*rows, sep="\n")


if __name__ == "__main__":
    run_command(main)
