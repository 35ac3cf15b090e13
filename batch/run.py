"""Tag files of any size: a.txt becomes OUTPUT/a.txt.jsonl. Run it again to go on after a stop."""

import argparse
import codecs
import importlib.util
import io
import logging
import signal
import sys
from collections.abc import Sequence

from model import ZitagError


def _parser(program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program,
        description=__doc__,
        epilog="Any other option goes to Beam. docs/batch.md has the details.",
        allow_abbrev=False,
    )
    add = parser.add_argument_group("input").add_argument
    add("--input", nargs="+", action="extend", required=True, metavar="PATH",
        help="files, folders or globs: text, JSONL, CSV or TSV, gzipped or not")  # fmt: skip
    add("--input-format", choices=["auto", "text", "jsonl", "csv", "tsv"], default="auto",
        help="(default: by each file's suffix)")  # fmt: skip
    add("--field", default="text", help="the field or column to tag (default: text)")
    add("--encoding", default="utf-8-sig", help="such as gb18030 or utf-16 (default: UTF-8)")
    add("--on-error", choices=["stop", "skip"], default="stop", help="at a bad record")
    add("--watch", action="store_true", help="keep running, and tag files as they arrive")
    add("--settle", type=float, default=3, metavar="SECONDS",
        help="how long a watched file must stand still (default: 3)")  # fmt: skip
    add = parser.add_argument_group("output").add_argument
    add("--output", default="tagged", metavar="FOLDER", help="(default: tagged)")
    add("--format", choices=["jsonl", "conll", "csv"], default="jsonl", help="(default: jsonl)")
    add("--words", action="store_true", help="also split the text into words")
    add("--min-score", type=float, default=0, metavar="P", help="drop less likely spans")
    add("--export-uncertain", metavar="FILE", help="write the least certain sentences, to correct")
    add("--overwrite", action="store_true", help="start again")
    add = parser.add_argument_group("tagging").add_argument
    add("--model", default="ner", help="a shipped name or a folder (default: ner)")
    add("--dictionary", action="append", default=[], metavar="FILE", help="terms of your own")
    add("--strict", action="store_true", help="force every dictionary match")
    add("--device", default="auto", help="auto (the default), cpu, cuda or cuda:N")
    add("--workers", type=int, metavar="N", help="(default: one a core, or one for a GPU)")
    add("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    return parser


def main(arguments: Sequence[str] | None = None, program: str = "python -m batch.run") -> None:
    parser = _parser(program)
    options, flags = parser.parse_known_args(arguments)
    if options.workers is not None and not 1 <= options.workers <= 256:
        parser.error("--workers must be from 1 to 256")
    if not 0 <= options.min_score <= 1:
        parser.error("--min-score must be from 0 to 1")
    if not options.settle >= 0:
        parser.error("--settle can't be negative")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it too clears up
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may have no Chinese
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    try:
        _check(options)
        logging.disable(logging.WARNING)  # Beam warns of cloud libraries that we don't use
        from batch.launch import launch

        launch(options, flags)
    except ZitagError as error:
        sys.exit(f"error: {error}")
    except OSError as error:
        place = error.filename2 or error.filename or options.output
        reason = error.strerror or " ".join(str(error).split())
        sys.exit(
            f"error: {place}: {reason}; check the path, its rights and the disk, and run again"
        )
    except KeyboardInterrupt:
        print("stopped; the same command goes on from here", file=sys.stderr)
        sys.exit(130)


def _check(options: argparse.Namespace) -> None:
    needs = {"apache_beam": "batch"} | ({"distributed": "dask"} if options.scheduler else {})
    for module, extra in needs.items():
        if not importlib.util.find_spec(module):
            raise ZitagError(f'this needs {module}; in the clone, run: pip install ".[{extra}]"')
    try:
        "".encode(options.encoding)
    except LookupError:
        raise ZitagError(
            f"unknown encoding {options.encoding!r}; try utf-8, gb18030 or big5"
        ) from None
    name = codecs.lookup(options.encoding).name
    options.encoding = "utf-8-sig" if name == "utf-8" else name


if __name__ == "__main__":
    main()
