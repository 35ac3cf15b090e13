"""Each epoch's batches, and how many epochs a run takes."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from model.data.example import Example
from model.training.config import TrainingConfig
from model.training.corpora import Corpus

Batch = tuple[int, list[Example]]  # which corpus, and its sentences

_STEPS = 2000  # fewer leave a network half trained, however small the corpus


def sized(config: TrainingConfig, sentences: int) -> TrainingConfig:
    """Fills in a batch size and a number of epochs that suit the corpus, where none is given."""
    batch_size = config.batch_size or min(max(sentences // 50, 4), 32)
    epochs = config.epochs or min(max(_STEPS * batch_size // sentences, 10), 40)
    return replace(config, batch_size=batch_size, epochs=epochs)


def epoch_batches(corpora: Sequence[Corpus], config: TrainingConfig, epoch: int) -> list[Batch]:
    """Batches of like length in random order. They depend on the seed and the epoch alone."""
    random = Random(f"{config.seed} {epoch}")
    batches = []
    for index, corpus in enumerate(corpora):
        count = round(len(corpus.examples) * min(corpus.share, 1))
        # Swapping one word for any other would only make nonsense.
        rate = config.swap_rate * (not corpus.scheme.words)
        examples = [corpus.swap(e, rate, random) for e in random.sample(corpus.examples, count)]
        cut = round(count * config.cut_rate)
        examples[:cut] = [example.unfinished(random) for example in examples[:cut]]
        examples.sort(key=lambda example: len(example.text) * random.uniform(0.9, 1.1))
        for start in range(0, count, config.batch_size):
            batches.append((index, examples[start : start + config.batch_size]))
    random.shuffle(batches)
    return batches
