"""Tag the arguments, or else each line of standard input, and print JSON lines."""

import argparse
import json
import sys
from collections.abc import Iterable

from model.commands import options
from model.data.files import numbered
from model.errors import ZitagError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("texts", nargs="*", metavar="TEXT")
    parser.add_argument("--words", action="store_true", help="also split the text into words")
    options.add_model(parser)
    options.add_encoding(parser)


def run(arguments: argparse.Namespace) -> None:
    from model.tagger import load

    tagger = load(
        arguments.model, arguments.device, arguments.threads, arguments.dictionary, arguments.strict
    )
    lines = numbered(sys.stdin.buffer, "standard input", arguments.encoding)
    texts: Iterable[str] = arguments.texts or (line for _, line in lines)
    # A pipe or a terminal may pause, and each line that it has sent should have its answer.
    waits = not (arguments.texts or sys.stdin.seekable())
    if waits:
        docs: Iterable = (tagger(text, arguments.decoder, arguments.words) for text in texts)
    else:
        docs = tagger.pipe(texts, arguments.decoder, arguments.words)
    for number, doc in enumerate(docs, 1):
        doc.spans = [span for span in doc.spans if span.score >= arguments.min_score]
        record = json.dumps({"line": number, **doc.as_dict()}, ensure_ascii=False)
        try:
            sys.stdout.buffer.write(f"{record}\n".encode())
        except UnicodeEncodeError:
            raise ZitagError(
                f"argument {number} isn't valid text; send it on standard input, with --encoding"
            ) from None
        if waits:
            sys.stdout.flush()
