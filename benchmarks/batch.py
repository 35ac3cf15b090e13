"""The batch job's speed and peak memory, beside `Tagger.pipe` on the same lines."""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks import news
from model import load
from model.errors import run_command


def write(folder: Path, lines: list[str], size: float, files: int) -> int:
    """Fills the folder with about `size` bytes in all, and returns its characters."""
    folder.mkdir()
    source, characters = itertools.cycle(lines), 0
    for number in range(files):
        with (folder / f"{number}.txt").open("wb") as stream:
            while stream.tell() < size / files:
                line = next(source)
                stream.write(f"{line}\n".encode())
                characters += len(line)
    return characters


def job(folder: str, *options: str) -> psutil.Popen:
    paths = "--input", f"{folder}/in", "--output", f"{folder}/out", "--device", "cpu"
    command = [sys.executable, "-m", "batch.run", *paths, *options]
    return psutil.Popen(command, stdout=subprocess.DEVNULL)


class Baseline:
    """Times `pipe` in short turns while the job is paused, so drift in the machine slows both."""

    def __init__(self, lines: list[str]) -> None:
        self._tagger, self._lines = load("ner", "cpu", 1), itertools.cycle(lines)
        self._tagger(lines[0])
        self.characters, self.seconds = 0, 0.0

    def take_turn(self, processes: list[psutil.Process]) -> None:
        began = time.monotonic()
        try:
            for process in processes:
                process.suspend()
            docs = self._tagger.pipe(itertools.islice(self._lines, 2000))
            self.characters += sum(len(doc.text) for doc in docs)
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()
            self.seconds += time.monotonic() - began


def measure(lines: list[str], size: float, files: int, workers: int) -> str:
    pipe = Baseline(lines)
    with tempfile.TemporaryDirectory() as folder:
        characters = write(Path(folder, "in"), lines, size, files)
        began, driver, worker, busy = time.monotonic(), 0, 0, 0.0
        process = job(folder, "--workers", str(workers))
        for tick in itertools.takewhile(lambda _: process.poll() is None, itertools.count()):
            with suppress(psutil.NoSuchProcess):
                children = process.children()
                driver = max(driver, process.memory_info().rss)
                busy = sum(process.cpu_times()[:2])
                worker = max([worker, *(child.memory_info().rss for child in children)])
                if tick % 15 == 0:
                    pipe.take_turn([process, *children])
            time.sleep(0.2)
        seconds = time.monotonic() - began - pipe.seconds
        written = sum(file.stat().st_size for file in Path(folder, "out").glob("*.jsonl"))
    if process.returncode:
        sys.exit(process.returncode)
    rate = characters / seconds
    return (
        f"| {size / 1e6:g} MB | {files:,} | {workers} | {seconds:.1f} | {rate:,.0f} | "
        f"{rate * pipe.seconds / pipe.characters:.2f} | {driver / 2**20:.0f} MB | "
        f"{worker / 2**20:.0f} MB | {busy:.1f} s | {written / size:.1f} |"
    )


def idle_watch(lines: list[str], seconds: float = 20) -> float:
    """The share of a core that a watch takes once its files are tagged."""
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, "in"), lines, 1e5, 100)
        process = job(folder, "--watch", "--settle", "0")
        while process.poll() is None and not Path(folder, "out/report.html").exists():
            time.sleep(1)
        family = [process, *process.children()]
        before = sum(sum(member.cpu_times()[:2]) for member in family)
        time.sleep(seconds)
        used = sum(sum(member.cpu_times()[:2]) for member in family) - before
        process.terminate()
        process.wait()
    return used / seconds


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.batch", description=__doc__)
    parser.add_argument("--text", type=Path, default=news.DEFAULT, help="5M characters or more")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each input's size")
    options = parser.parse_args()
    lines = news.sentences(options.text, 5_000_000)
    print(
        "| input | files | workers | seconds | characters/s | × `pipe` | driver | a worker "
        "| driver's CPU | output ÷ input |"
    )
    print("|--:" * 10 + "|")
    print(measure(lines[:3], len("\n".join(lines[:3]).encode()), 1, 1), flush=True)
    cases = (200, 1, 1), (200, 1, 2), (200, 10_000, 2), (20, 1, 2), (1000, 1, 2)
    for megabytes, files, workers in cases:
        print(measure(lines, megabytes * 1e6 * options.scale, files, workers), flush=True)
    print(f"\nAn idle watch over 100 files takes {idle_watch(lines):.2%} of a core.")


if __name__ == "__main__":
    run_command(main)
