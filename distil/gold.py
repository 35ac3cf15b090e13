"""Bring the gold corpora under one set of conventions, and fill in the names that they skip."""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from distil import records
from distil.conventions import CLUENER, NAMES, filled, harmonise
from distil.times import with_times
from model import load
from model.commands import options
from model.data.example import Example

# By name: the training file, its labels, and its share of what the teacher reads.
_CORPORA = {
    "msra": ("msra_ner/train.conll.gz", NAMES, 0.27),
    "pd": ("pd1998/199801.conll.gz", NAMES, 0.08),
    "cluener": ("cluener/train.conll.gz", CLUENER, 0.34),
    "uner": ("uner_gsdsimp/train.conll.gz", NAMES, 0.31),
}
_SURE = 0.8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    parser.add_argument("--output", type=Path, required=True, help="a folder for the results")
    parser.add_argument(
        "--lessons", type=options.positive, default=550_000, metavar="N",
        help="how many characters to set aside for the teacher",
    )  # fmt: skip


def run(arguments: argparse.Namespace) -> None:
    folder, output = arguments.corpora, arguments.output
    held_out = records.held_out([*folder.glob("*/dev.*.gz"), *folder.glob("*/test.*.gz")])
    corpora, lessons = {}, []
    for name, (file, labels, _) in _CORPORA.items():
        whole = records.read(folder / file)
        sentences = [s for example in whole for s in example.sentences() if s.text not in held_out]
        if name == "cluener":
            sentences = _with_skipped_names(sentences)
        corpora[name] = [harmonise(sentence.relabel(labels)) for sentence in sentences]
    corpora["pd"] = _as_labelled_elsewhere(corpora["pd"], corpora["msra"])
    for name, examples in corpora.items():
        records.write(output / f"{name}.jsonl", examples)
        lessons += _lessons(examples, round(_CORPORA[name][2] * arguments.lessons))
        print(f"{name}: {len(examples):,} sentences")
    records.write(output / "lessons.jsonl", lessons)
    dev = _with_skipped_names(records.read(folder / "cluener/dev.conll.gz"))
    dev = [example.relabel(CLUENER) for example in dev]
    dev += records.read(folder / "uner_gsdsimp/dev.conll.gz")
    records.write(output / "dev.jsonl", with_times(map(harmonise, dev)))


def _with_skipped_names(examples: list[Example]) -> list[Example]:
    """CLUENER leaves most countries, and some other names, unlabelled."""
    labels = {"PER": "NAME", "LOC": "ADDRESS", "ORG": "ORGANIZATION"}
    docs = load("msra", "cpu").pipe(example.text for example in examples)
    return [
        filled(example, [(s.start, s.end, labels[s.label]) for s in doc.spans if s.score > _SURE])
        for example, doc in zip(examples, docs, strict=True)
    ]


def _as_labelled_elsewhere(examples: list[Example], other: list[Example]) -> list[Example]:
    """People's Daily has no label for a company's short name, so sentences with one are dropped."""
    known = {e.text[a:b] for e in other for a, b, label in e.spans if label == "ORG"}
    docs = load("msra", "cpu").pipe(example.text for example in examples)
    kept = []
    for example, doc in zip(examples, docs, strict=True):
        found = [s for s in doc.spans if s.label == "ORG" and (s.score > _SURE or s.text in known)]
        wanted = harmonise(Example(example.text, [(s.start, s.end, s.label) for s in found]))
        if set(wanted.spans) <= set(example.spans):
            kept.append(example)
    return kept


def _lessons(examples: list[Example], characters: int) -> list[Example]:
    """About that many characters, in several passes if need be. New names come first."""
    random, chosen = Random(1), []
    while characters > 0:
        seen: Counter[str] = Counter()
        fresh: list[Example] = []
        rest: list[Example] = []
        for example in random.sample(examples, len(examples)):
            names = [example.text[start:end] for start, end, _ in example.spans]
            is_new = any(seen[name] < 2 for name in names) or random.random() < 0.15
            (fresh if is_new else rest).append(example)
            seen.update(names)
        for example in random.sample(fresh, len(fresh)) + rest:
            if characters > 0:
                chosen.append(example)
                characters -= len(example.text)
    return chosen
