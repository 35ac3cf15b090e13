"""A run's training sentences, their vocabulary, and each epoch's batches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from model.data.augment import Swapper
from model.data.columns import read_columns
from model.data.example import Example, HeldOut
from model.errors import ZitagError
from model.scheme import Scheme
from model.text import Folding, decode, encode
from model.training.config import Config, DataConfig, ExtraCorpus, TrainingConfig
from model.vocab import Vocabulary

Batch = tuple[int, list[Example]]  # which corpus, and its sentences


@dataclass
class Corpus:
    path: str
    examples: list[Example]
    dropped: int  # sentences that are also in a dev or excluded file
    scheme: Scheme
    share: float
    swap: Swapper


def read_corpora(config: DataConfig) -> tuple[list[Corpus], list[Example]]:
    """The training corpora, the main one first, and the dev sentences."""

    def read(path: str) -> list[Example]:
        return read_columns(Path(path), config.encoding)

    dev = read(config.dev)
    held_out = HeldOut([*dev, *(example for path in config.exclude for example in read(path))])
    corpora = []
    for source in ExtraCorpus(config.train), *config.extra:
        sentences = [
            sentence.relabel(source.labels) if source.labels else sentence
            for example in read(source.train)
            for sentence in example.sentences()
        ]
        kept = [sentence for sentence in sentences if sentence.text not in held_out]
        labels = tuple(sorted({label for example in kept for *_, label in example.spans}))
        if not labels:
            raise ZitagError(
                f"{source.train}: has no labelled span outside the dev and excluded sentences; "
                "check its tags, and that dev is a different file"
            )
        scheme = Scheme(config.scheme, labels)
        dropped = len(sentences) - len(kept)
        corpora.append(Corpus(source.train, kept, dropped, scheme, source.share, Swapper(kept)))
    return corpora, dev


def build_vocabulary(config: Config, corpora: Sequence[Corpus], known: Iterable[str]) -> Vocabulary:
    """The commoner characters and bigrams, and the `known` characters, which have vectors."""
    settings = config.vocabulary
    folding = Folding.build(case=settings.fold_case, digits=settings.fold_digits)
    texts = [example.text for corpus in corpora for example in corpus.examples]
    codes = folding.table[encode("".join(texts))].astype(np.int64)
    chars = decode(_commonest(codes, settings.min_count))
    chars += "".join(sorted({c for c in known if len(c) == 1 and folding(c) == c} - set(chars)))
    pairs = np.delete(codes[:-1] << 21 | codes[1:], np.cumsum([*map(len, texts)])[:-1] - 1)
    limit = settings.max_bigrams if config.network.bigram_size else 0
    pairs = _commonest(pairs, settings.min_count)[:limit]
    bigrams = decode(np.stack(np.divmod(pairs, 1 << 21), axis=1))
    return Vocabulary(
        folding, chars, bigrams, settings.gazetteer if config.network.match_size else ""
    )


def _commonest(values: np.ndarray, min_count: int) -> np.ndarray:
    distinct, counts = np.unique(values, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return distinct[order[counts[order] >= min_count]]


def epoch_batches(corpora: Sequence[Corpus], config: TrainingConfig, epoch: int) -> list[Batch]:
    """Batches of like length in random order. They depend on the seed and the epoch alone."""
    random = Random(f"{config.seed} {epoch}")
    batches = []
    for index, corpus in enumerate(corpora):
        count = round(len(corpus.examples) * min(corpus.share, 1))
        examples = [
            corpus.swap(example, config.swap_rate, random)
            for example in random.sample(corpus.examples, count)
        ]
        examples.sort(key=lambda example: len(example.text) * random.uniform(0.9, 1.1))
        for start in range(0, count, config.batch_size):
            batches.append((index, examples[start : start + config.batch_size]))
    random.shuffle(batches)
    return batches
