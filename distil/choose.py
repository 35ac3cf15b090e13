"""Choose the raw sentences that are most worth the teacher's time."""

import argparse
import heapq
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, tee
from pathlib import Path
from random import Random

from distil import records
from model import Tagger, load
from model.commands import options
from model.data.example import Example
from model.data.files import read_lines
from model.errors import ZitagError
from model.store import write_whole

_LENGTHS = range(6, 151)
_SPOKEN = re.compile("[我你啊吧呢吗呀啦哦哈！？]")  # news has little else that is like a post
_REPEATS = 2  # how often one doubtful name counts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", type=Path, nargs="+", help="text files, gzipped or not")
    parser.add_argument("--output", type=Path, required=True, help="a file, one sentence a line")
    parser.add_argument("--characters", type=options.positive, default=1_000_000, metavar="N")
    parser.add_argument("--lines", type=options.positive, metavar="N", help="read only this many")
    parser.add_argument("--model", default="ner", help="whose doubt counts (default: ner)")
    parser.add_argument(
        "--exclude", type=Path, nargs="+", default=[], metavar="FILE",
        help="leave out the sentences of these labelled files",
    )  # fmt: skip
    options.add_encoding(parser)


def run(arguments: argparse.Namespace) -> None:
    held_out = records.held_out(arguments.exclude)
    lines = (line for path in arguments.inputs for _, line in read_lines(path, arguments.encoding))
    sentences = (
        sentence.text.strip()
        for line in islice(lines, arguments.lines)
        for sentence in Example(line, []).sentences()
    )
    usable = (text for text in sentences if len(text) in _LENGTHS and text not in held_out)
    best: list[tuple[float, str]] = []
    kept, size = set(), 0
    for worth, text in _worth(usable, load(arguments.model, "cpu")):
        if text not in kept:
            heapq.heappush(best, (worth, text))
            kept.add(text)
            size += len(text)
        while size > arguments.characters:
            dropped = heapq.heappop(best)[1]
            kept.remove(dropped)
            size -= len(dropped)
    if not best:
        raise ZitagError(f"{arguments.inputs[0]}: no sentence of 6 to 150 characters; add text")
    chosen = "".join(f"{text}\n" for _, text in sorted(best, reverse=True))
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    write_whole(arguments.output, chosen.encode())
    print(f"chose {len(best):,} sentences, {size:,} characters")


def _worth(texts: Iterator[str], tagger: Tagger) -> Iterator[tuple[float, str]]:
    """Doubt for each character. Chance has a share, since a missed name leaves no doubt."""
    random, seen = Random(1), Counter[str]()
    first, second = tee(texts)
    for crf, softmax in zip(tagger.pipe(first), tagger.pipe(second, "softmax"), strict=True):
        doubts = {s.text: 1 - s.score for s in [*softmax.spans, *crf.spans] if s.score < 0.9}
        doubt = sum(value for name, value in doubts.items() if seen[name] < _REPEATS)
        seen.update(doubts.keys())
        chance = random.random() ** 12 * (1.6 if _SPOKEN.search(crf.text) else 1)
        yield 50 * min(doubt, 2) / (len(crf.text) + 25) + 0.7 * chance, crf.text
