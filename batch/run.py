"""Tag text files, line by line: a.txt becomes OUTPUT/a.txt.jsonl."""

import argparse
import importlib.util
import io
import signal
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from batch.inputs import find_inputs, name_outputs
from model import ZitagError


def main(arguments: Sequence[str] | None = None, program: str = "python -m batch.run") -> None:
    parser = argparse.ArgumentParser(program, description=__doc__)
    add = parser.add_argument
    add("--input", nargs="+", action="extend", required=True, metavar="FILE", help="files or globs")
    add("--output", type=Path, default="tagged", metavar="FOLDER", help="(default: tagged)")
    add("--model", default="ner", help="a shipped name or a folder (default: ner)")
    add("--device", default="auto", help="auto (the default), cpu, cuda or cuda:N")
    add("--workers", type=int, default=1, metavar="N", help="processes (default: 1)")
    add("--encoding", default="utf-8-sig", help="of the input, such as gb18030 (default: UTF-8)")
    options = parser.parse_args(arguments)
    if not 1 <= options.workers <= 256:
        parser.error("--workers must be from 1 to 256")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too clears up
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may have no Chinese
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        _run(options)
    except ZitagError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        place = error.filename2 or error.filename or options.output
        sys.exit(f"error: {place}: {error.strerror}; check the path, its rights and the disk")
    except KeyboardInterrupt:
        print("stopped; the outputs that are there are whole", file=sys.stderr)
        sys.exit(130)


def _run(options: argparse.Namespace) -> None:
    if not importlib.util.find_spec("apache_beam"):
        raise ZitagError('this needs Apache Beam; in the clone, run: pip install ".[batch]"')
    from batch.job import run_job

    began = time.monotonic()
    inputs = find_inputs(options.input)
    outputs = name_outputs(inputs, options.output)
    files = dict(zip(inputs, outputs, strict=True))
    counts = run_job(
        files, options.output, options.model, options.device, options.encoding, options.workers
    )
    seconds = time.monotonic() - began
    labels = ", ".join(f"{label} {count:,}" for label, count in sorted(counts.labels.items()))
    print(f"lines     {counts.lines:,}")
    print(f"entities  {labels or 'none'}")
    print(
        f"speed     {counts.characters / seconds:,.0f} characters a second "
        f"({counts.characters:,} in {seconds:.1f} s, start-up included)"
    )
    where = outputs[0] if len(outputs) == 1 else f"{len(outputs):,} files in {options.output}"
    print(f"output    {where}")


if __name__ == "__main__":
    main()
