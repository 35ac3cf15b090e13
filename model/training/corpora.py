"""A run's sentences: read, audited, split, and kept apart from those that score it."""

import hashlib
from bisect import bisect
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path
from random import Random

from model.data.audit import audit
from model.data.augment import Swapper
from model.data.dataset import Dataset
from model.data.example import Example, HeldOut
from model.data.formats import read_labelled
from model.errors import ZitagError
from model.scheme import Scheme
from model.store import Model
from model.tagger import Tagger
from model.training.config import Config, DataConfig
from model.training.report import say

MAX_LABELS = 200  # a lattice costs the square of its tags


@dataclass
class Corpus:
    examples: list[Example]
    scheme: Scheme
    share: float
    swap: Swapper


@dataclass
class Data:
    corpora: list[Corpus]  # the main one first
    dev: list[Example]
    test: list[Example]  # only what `split` set aside
    labels: set[str]  # those that the user's files hold, and so can score


def read_data(config: Config, base: Model | None = None) -> Data:
    settings, seed = config.data, config.training.seed

    def read(path: str, known: list[str]) -> Dataset:
        dataset = read_labelled(Path(path), settings.encoding, settings.format)
        dataset.respell(known)
        return dataset

    main = read(settings.train, list(base.scheme.labels) if base else [])
    if settings.dev:
        held = read(settings.dev, list(main.labels()))
        dev, test = held.examples, []
        say(audit(held))
    else:
        dev, test = _split(main, settings.split, seed)
    excluded = [example for path in settings.exclude for example in read(path, []).examples]
    held_out = HeldOut([*dev, *test, *excluded])
    corpus = _corpus(main, held_out, settings, base)
    if 0 < settings.limit < len(corpus.examples):
        corpus = _with(corpus, Random(seed).sample(corpus.examples, settings.limit))
        say(f"training on {settings.limit:,} of its sentences")
    wanted = {label for example in dev for *_, label in example.spans}
    if not wanted & set(corpus.scheme.labels):
        raise ZitagError(
            f"{settings.dev or settings.train}: dev has none of the labels to learn; "
            "give a --dev file that has them, or a larger dev share in --split"
        )
    if unseen := sorted(wanted - set(corpus.scheme.labels)):
        say(f"labels in dev but not in training, which will always be missed: {' '.join(unseen)}")
    data = Data([corpus], dev, test, wanted | set(corpus.scheme.labels))
    if base and settings.keep_labels and not corpus.scheme.words:
        data.corpora = [_keep_labels(corpus, base)]
    for source in settings.extra:
        dataset = read(source.train, list(source.labels))
        if source.labels:
            dataset.examples = [example.relabel(source.labels) for example in dataset.examples]
        data.corpora.append(replace(_corpus(dataset, held_out, settings, None), share=source.share))
    return data


def _split(dataset: Dataset, shares: tuple[float, ...], seed: int) -> tuple[list[Example], ...]:
    """Takes dev and test sentences out of the dataset."""
    rows = [
        (line, sentence)
        for line, example in zip(dataset.lines, dataset.examples, strict=True)
        for sentence in example.sentences()
    ]
    # Copies of a sentence sort together, so they land on one side.
    rows.sort(key=lambda row: hashlib.sha256(f"{seed} {row[1].text}".encode()).digest())
    edges = [round(len(rows) * share / sum(shares)) for share in accumulate(shares)]
    train, dev, test = sorted(rows[: edges[0]]), rows[edges[0] : edges[1]], rows[edges[1] :]
    if not (train and dev):
        raise ZitagError(f"{dataset.path}: {len(rows)} sentences are too few to split; add more")
    say(f"split: {len(train):,} to train, {len(dev):,} for dev, {len(test):,} for test")
    dataset.lines, dataset.examples = [line for line, _ in train], [e for _, e in train]
    return [example for _, example in dev], [example for _, example in test]


def _corpus(
    dataset: Dataset, held_out: HeldOut, settings: DataConfig, base: Model | None
) -> Corpus:
    kept = []
    for line, example in zip(dataset.lines, dataset.examples, strict=True):
        for sentence in example.sentences():
            if sentence.text in held_out:
                dataset.note(line, "sentences shared with dev or an excluded file, left out")
            else:
                kept.append(sentence)
    say(audit(dataset))
    labels = tuple(sorted({label for example in kept for *_, label in example.spans}))
    if not labels:
        raise ZitagError(
            f"{dataset.path}: has no labelled span outside the dev and excluded sentences; "
            "check its tags, and that dev is a different file"
        )
    if len(labels) > MAX_LABELS:
        raise ZitagError(
            f"{dataset.path}: has {len(labels):,} labels; merge them into {MAX_LABELS}"
        )
    name: str = settings.scheme
    if name == "auto":
        covered = sum(end - start for example in kept for start, end, _ in example.spans)
        all_words = covered >= sum(len("".join(example.text.split())) for example in kept)
        name = "BIES" if all_words else "BIO" if base and base.scheme.name == "BIO" else "BIOES"
    return Corpus(kept, Scheme(name, labels), 1, Swapper(kept))


def _with(corpus: Corpus, examples: list[Example]) -> Corpus:
    return replace(corpus, examples=examples, swap=Swapper(examples))


def _keep_labels(corpus: Corpus, base: Model) -> Corpus:
    """The base model fills in its labels that the new data lacks, or it would unlearn them."""
    missing = set(base.scheme.labels) - set(corpus.scheme.labels)
    if not missing or base.scheme.words:
        return corpus
    examples, added = [], 0
    docs = Tagger(base, "cpu").pipe(example.text for example in corpus.examples)
    for (text, spans), doc in zip(corpus.examples, docs, strict=True):
        ends, filled = [end for _, end, _ in spans], []
        for span in doc.spans:
            following = bisect(ends, span.start)
            if span.label in missing and (
                following == len(ends) or spans[following][0] >= span.end
            ):
                filled.append((span.start, span.end, span.label))
        examples.append(Example(text, sorted(spans + filled)))
        added += len(filled)
    say(f"to keep {' '.join(sorted(missing))}, added {added:,} model-labelled spans outside yours")
    scheme = Scheme(corpus.scheme.name, tuple(sorted({*missing, *corpus.scheme.labels})))
    return replace(_with(corpus, examples), scheme=scheme)
