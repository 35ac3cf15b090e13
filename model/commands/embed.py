"""Train character or bigram vectors on unlabelled text."""

import argparse
from pathlib import Path

from model.commands import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", type=Path, nargs="+", help="text files, gzipped or not")
    parser.add_argument("--output", type=Path, required=True, help="the vector file to write")
    parser.add_argument("--bigrams", action="store_true", help="of pairs, not single characters")
    for flag, text in ("--labelled", "also learn from"), ("--exclude", "leave out"):
        parser.add_argument(
            flag, type=Path, nargs="+", default=[], metavar="FILE",
            help=f"{text} the sentences of these labelled files",
        )  # fmt: skip
    for flag, default in ("--size", 128), ("--epochs", 2), ("--min-count", 5):
        parser.add_argument(
            flag, type=options.positive, default=default, metavar="N", help="(default: %(default)s)"
        )
    options.add_threads(parser)
    options.add_encoding(parser)


def run(arguments: argparse.Namespace) -> None:
    from model.training.embed import embed

    count = embed(**{name: value for name, value in vars(arguments).items() if name != "run"})
    print(f"wrote {count:,} vectors to {arguments.output}")
