"""Write a student's training file: names under one set of conventions, times, and variations."""

import argparse
from pathlib import Path
from random import Random

from distil import records
from distil.augment import Augmenter
from distil.conventions import harmonise
from distil.times import with_times
from model import load
from model.data.example import Example
from model.training import scoring

_EMPTY = 0.5  # the share kept of gold sentences with no span
_CLAUSE = 0.3  # the share of variations that stop at their last span


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, nargs="+", help="labelled files; repeat to weigh more")
    parser.add_argument("--taught", type=Path, nargs="+", default=[], help="files from `label`")
    parser.add_argument("--student", help="sentences where this model differs count twice")
    parser.add_argument("--varied", type=int, default=0, metavar="N", help="variations to add")
    parser.add_argument("--chat", type=int, default=0, metavar="N", help="chat lines to add")
    parser.add_argument("--output", type=Path, required=True, help="a JSONL file")


def run(arguments: argparse.Namespace) -> None:
    random = Random(1)
    gold = [
        e for e in with_times(records.read(*arguments.gold)) if e.spans or random.random() < _EMPTY
    ]
    taught = with_times(map(harmonise, records.read(*arguments.taught)))
    if arguments.student and taught:
        found = scoring.predict(load(arguments.student, "cpu"), taught)
        disputed = [e for e, spans in zip(taught, found, strict=True) if spans != e.spans]
        print(f"the student differs on {len(disputed):,} of {len(taught):,} taught sentences")
        taught += disputed
    examples = gold + taught
    augmenter, named = Augmenter(examples, 1), [e for e in examples if e.spans] or examples
    for example in random.choices(named, k=arguments.varied):
        if example.spans and random.random() < _CLAUSE:
            example = Example(example.text[: example.spans[-1][1]], example.spans)
        examples.append(augmenter.vary(example))
    examples += with_times(augmenter.chat() for _ in range(arguments.chat))
    records.write(arguments.output, examples)
    print(f"wrote {len(examples):,} sentences, {sum(len(e.text) for e in examples):,} characters")
