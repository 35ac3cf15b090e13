"""A training run: seeded, resumable, and keeping the epoch that scores best on dev."""

import hashlib
import json
import math
import sys
import time
import tomllib
from collections.abc import Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from model import store
from model.data.example import Example
from model.device import resolve_device
from model.errors import ZitagError
from model.tagger import Tagger
from model.training import calibration, checkpoint, scoring
from model.training.batches import epoch_batches, sized
from model.training.config import Config, parse_config
from model.training.corpora import Corpus, read_data
from model.training.learner import Learner
from model.training.report import say
from model.training.start import start


def train(
    source: str, output: Path, device: str = "auto", threads: int = 1, overwrite: bool = False
) -> float:
    """Trains by the TOML in `source` into a model folder, or goes on there; returns its dev F1."""
    config, device = parse_config(source), resolve_device(device)
    resuming = not overwrite and (output / checkpoint.NAME).exists()
    if (output / "model.json").exists() and not (resuming or overwrite):
        raise ZitagError(
            f"{output} holds a finished model; choose another --output, or add --overwrite"
        )
    torch.set_num_threads(threads)
    base = _base(config, output)
    data = read_data(config, base)
    config.training = sized(config.training, len(data.corpora[0].examples))
    learner = start(config, data.corpora, base, device)
    progress = checkpoint.Progress(_digest(source, data.corpora))
    if resuming:
        progress = checkpoint.restore(output, learner, progress.run)
        say(f"resuming from step {progress.step:,}")
    else:
        output.mkdir(parents=True, exist_ok=True)
        (output / "model.json").unlink(missing_ok=True)
        store.write_whole(output / "config.toml", source.encode())
        checkpoint.save(output, learner, progress)
    decoder = "softmax" if config.training.loss == "softmax" else "crf"

    def f1_on(model: store.Model, examples: list[Example]) -> dict[str, float]:
        scores = scoring.evaluate(Tagger(model, device, threads), examples, decoder, data.labels)
        return {label: round(score.f1, 2) for label, score in scores.items()}

    for epoch in range(len(progress.dev_f1), config.training.epochs):
        _run_epoch(learner, data.corpora, config, epoch, progress, output)
        model = learner.model()
        f1 = f1_on(model, data.dev)
        if f1[scoring.ALL] >= max(progress.dev_f1, default=0):
            model.card.update(epoch=epoch + 1, dev_f1=f1)
            store.write(model, output)
        progress.dev_f1.append(f1[scoring.ALL])
        checkpoint.save(output, learner, progress)
        say(f"epoch {epoch + 1}: dev F1 {f1[scoring.ALL]:.2f}, after {progress.seconds:.0f} s")
    model = calibration.fitted(
        store.read(output),
        lambda model: calibration.outcomes(Tagger(model, device, threads), data.dev, data.labels),
    )
    model.card.update(training_seconds=round(progress.seconds), dev_f1_by_epoch=progress.dev_f1)
    model.card["decoders"] = scoring.decoders(Tagger(model, device, threads), data.dev, data.labels)
    if data.test:
        model.card["test_f1"] = f1_on(model, data.test)
        say(f"test F1 {model.card['test_f1'][scoring.ALL]:.2f}, on the sentences set aside")
    store.write(model, output)
    (output / checkpoint.NAME).unlink()
    return max(progress.dev_f1)


def _base(config: Config, output: Path) -> store.Model | None:
    if not config.training.start_from:
        return None
    folder = store.locate(config.training.start_from)
    if folder.resolve() == output.resolve():
        raise ZitagError(f"{output} is the model to start from; choose another --output")
    return store.read(folder)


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
    # On one CPU thread, processor time is the run's own, whatever else the machine is doing.
    alone = learner.device.type == "cpu" and torch.get_num_threads() == 1
    now = time.process_time if alone else time.monotonic
    saved = clock = now()
    with tqdm(
        batches[done:],
        f"epoch {epoch + 1}/{settings.epochs}",
        total=len(batches),
        initial=done,
        unit="batch",
        leave=False,
        delay=0 if sys.stderr.isatty() else 10,
        mininterval=0.2 if sys.stderr.isatty() else 10,
    ) as bar:
        for corpus, examples in bar:
            loss = learner.learn(corpus, examples, progress.step, settings.epochs * len(batches))
            if progress.step % 50 == 0:
                if not math.isfinite(loss):
                    raise ZitagError("training has diverged; lower training.learning_rate")
                bar.set_postfix(loss=float(loss), refresh=False)
            progress.step += 1
            before, clock = clock, now()
            progress.seconds += clock - before
            if clock - saved >= settings.checkpoint_seconds:
                checkpoint.save(output, learner, progress)
                saved = clock


def _digest(source: str, corpora: Sequence[Corpus]) -> str:
    """Covers the keys as written, so a version that adds a key still resumes an older run."""
    run = [tomllib.loads(source), [corpus.examples for corpus in corpora]]
    return hashlib.sha256(json.dumps(run, sort_keys=True).encode()).hexdigest()
