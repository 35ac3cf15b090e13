"""Measures one contender in a process of its own: a job on standard input, figures on output."""

import itertools
import json
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.contenders import CONTENDERS, OTHERS


def seconds(work: Callable[..., object], *arguments: Any) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def peak_megabytes() -> float:
    """Linux's figure for this program alone; `getrusage` would count the parent's peak too."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def main() -> None:
    job = json.load(sys.stdin)
    lines = job["lines"]
    began = time.perf_counter()
    contender = (CONTENDERS | OTHERS)[job["name"]][1](job["threads"])
    contender.one(lines[0][:40])
    figures: dict[str, Any] = {"start": time.perf_counter() - began}
    contender.bulk([line[:100] for line in lines[:400]])
    figures["rate"] = sum(map(len, lines)) / seconds(contender.bulk, lines)
    figures["memory"] = peak_megabytes()
    short = [line[:40] for line in lines if len(line) >= 40]
    delays, until = [], time.perf_counter() + 2  # long enough to outlast a passing slow spell
    for text in itertools.cycle(short):
        delays.append(seconds(contender.one, text))
        if time.perf_counter() > until:
            break
    figures["delay"] = statistics.median(delays)
    figures["spans"] = [contender.one(text) for text in job["dev"]]
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
