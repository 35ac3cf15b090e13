"""The options that several commands share."""

import argparse

from model.data.files import DEFAULT_ENCODING


def positive(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text!r} isn't a whole number, 1 or more")
    return int(text)


def probability(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text!r} isn't from 0 to 1")
    return float(text)


def add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", default="ner", help="a shipped name or a folder (default: ner)")
    parser.add_argument("--decoder", choices=["crf", "softmax"], default="crf")
    parser.add_argument(
        "--dictionary", action="append", default=[], metavar="FILE",
        help="terms of your own; repeat it for more files, of which the later win",
    )  # fmt: skip
    parser.add_argument("--strict", action="store_true", help="force every dictionary match")
    parser.add_argument(
        "--min-score", type=probability, default=0, metavar="P", help="drop less likely spans"
    )
    add_device(parser)


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", default="auto", help="auto (the default), cpu, cuda or cuda:N")
    add_threads(parser)


def add_threads(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--threads", type=positive, default=1, metavar="N", help="(default: 1)")


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        default=DEFAULT_ENCODING,
        help="of the input, such as gb18030 (default: UTF-8)",
    )


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=["auto", "columns", "jsonl", "slashes", "words"],
        default="auto",
        help="of the labelled files (default: recognised from their lines)",
    )
