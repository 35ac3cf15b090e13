"""Score a model on a labelled file, by exact span."""

import argparse
from pathlib import Path

from model.commands import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a character and its tag on each line")
    options.add_model(parser)
    options.add_encoding(parser)


def run(arguments: argparse.Namespace) -> None:
    from model.data.columns import read_columns
    from model.tagger import load
    from model.training import scoring

    examples = read_columns(arguments.file, arguments.encoding)
    tagger = load(arguments.model, arguments.device, arguments.threads)
    print(scoring.table(scoring.evaluate(tagger, examples, arguments.decoder)))
    print(f"\n{scoring.RULE}")
