"""A training run: seeded, resumable, and keeping the epoch that scores best on dev."""

import hashlib
import json
import sys
import time
import tomllib
from collections.abc import Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from model import store
from model.device import resolve_device
from model.errors import ZitagError
from model.tagger import Tagger
from model.training import checkpoint, scoring
from model.training.config import Config, read_config
from model.training.corpora import Corpus, build_vocabulary, epoch_batches, read_corpora
from model.training.learner import Learner
from model.training.vectors import fill, read_vectors
from model.vocab import Vocabulary


def train(
    config_path: Path, output: Path, device: str = "auto", threads: int = 1, overwrite: bool = False
) -> float:
    """Trains into the model folder `output`, or goes on there; returns the best dev F1."""
    config, source = read_config(config_path)
    device = resolve_device(device)
    resuming = not overwrite and (output / checkpoint.NAME).exists()
    if (output / "model.json").exists() and not (resuming or overwrite):
        raise ZitagError(
            f"{output} holds a finished model; choose another --output, or add --overwrite"
        )
    torch.set_num_threads(threads)
    corpora, dev = read_corpora(config.data)
    for corpus in corpora:
        _say(
            f"{corpus.path}: {len(corpus.examples):,} sentences, labels "
            f"{' '.join(corpus.scheme.labels)}; left out {corpus.dropped:,} that are held out"
        )
    learner, vocabulary = _start(config, corpora, device)
    progress = checkpoint.Progress(_digest(source, corpora))
    if resuming:
        progress = checkpoint.restore(output, learner, progress.run)
        _say(f"resuming from step {progress.step:,}")
    else:
        output.mkdir(parents=True, exist_ok=True)
        (output / "model.json").unlink(missing_ok=True)
        store.write_whole(output / "config.toml", source.encode())
        checkpoint.save(output, learner, progress)

    for epoch in range(len(progress.dev_f1), config.training.epochs):
        _run_epoch(learner, corpora, config, epoch, progress, output)
        model = store.Model(config.network, corpora[0].scheme, vocabulary, learner.network.arrays())
        scores = scoring.evaluate(Tagger(model, device, threads), dev)
        f1 = scores[scoring.ALL].f1
        if f1 > max(progress.dev_f1, default=-1):
            model.card["epoch"] = epoch + 1
            model.card["dev_f1"] = {label: round(score.f1, 2) for label, score in scores.items()}
            store.write(model, output)
        progress.dev_f1.append(f1)
        checkpoint.save(output, learner, progress)
        _say(f"epoch {epoch + 1}: dev F1 {f1:.2f}, after {progress.seconds:.0f} s of training")
    (output / checkpoint.NAME).unlink()
    return max(progress.dev_f1)


def _start(config: Config, corpora: Sequence[Corpus], device: str) -> tuple[Learner, Vocabulary]:
    chars = read_vectors(config.vocabulary.char_vectors, config.network.char_size)
    bigrams = read_vectors(config.vocabulary.bigram_vectors, config.network.bigram_size)
    vocabulary = build_vocabulary(config, corpora, chars)
    schemes = [corpus.scheme for corpus in corpora]
    learner = Learner(config.network, config.training, vocabulary, schemes, device)
    embedding = learner.network.embedding
    for name, table, tokens, length, vectors in (
        ("characters", embedding.chars, vocabulary.chars, 1, chars),
        ("bigrams", embedding.bigrams, vocabulary.bigrams, 2, bigrams),
    ):
        if vectors and table is not None:
            rows = table.detach().cpu()
            _say(f"vectors cover {fill(rows.numpy(), tokens, length, vectors):.1%} of the {name}")
            table.detach().copy_(rows)
    return learner, vocabulary


def _run_epoch(
    learner: Learner,
    corpora: Sequence[Corpus],
    config: Config,
    epoch: int,
    progress: checkpoint.Progress,
    output: Path,
) -> None:
    settings = config.training
    batches = epoch_batches(corpora, settings, epoch)
    done = progress.step - epoch * len(batches)
    saved = clock = time.monotonic()
    with tqdm(
        batches[done:],
        f"epoch {epoch + 1}/{settings.epochs}",
        total=len(batches),
        initial=done,
        unit="batch",
        leave=False,
        mininterval=0.2 if sys.stderr.isatty() else 10,
    ) as bar:
        for corpus, examples in bar:
            loss = learner.learn(corpus, examples, progress.step, settings.epochs * len(batches))
            if progress.step % 50 == 0:
                bar.set_postfix(loss=float(loss), refresh=False)
            progress.step += 1
            before, clock = clock, time.monotonic()
            progress.seconds += clock - before
            if clock - saved >= settings.checkpoint_seconds:
                checkpoint.save(output, learner, progress)
                saved = clock


def _digest(source: str, corpora: Sequence[Corpus]) -> str:
    """Covers the keys as written, so a version that adds a key still resumes an older run."""
    run = [tomllib.loads(source), [corpus.examples for corpus in corpora]]
    return hashlib.sha256(json.dumps(run, sort_keys=True).encode()).hexdigest()


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
