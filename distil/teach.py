"""Fine-tune a BERT on labelled sentences, in one pass. Run it again to resume."""

import argparse
import hashlib
import io
import time
from pathlib import Path
from random import Random

import torch
from tqdm import tqdm

from distil import records
from distil.batching import by_length, label_all
from distil.teacher import WEIGHTS, Teacher
from model.commands import options
from model.device import resolve_device
from model.errors import ZitagError
from model.store import write_whole
from model.training import scoring

_BATCH = 700  # characters
_RATES = 1.2e-4, 2e-3  # for BERT, and for the output layer
_WARM_UP = 0.06
_CHECKPOINT_SECONDS = 180


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("train", type=Path, nargs="+", help="labelled files")
    parser.add_argument("--dev", type=Path, required=True, help="a labelled file to score on")
    parser.add_argument("--output", type=Path, required=True, help="the teacher's folder")
    parser.add_argument("--bert", default="google-bert/bert-base-chinese", help="a name or folder")
    parser.add_argument("--layers", type=options.positive, default=8, help="how many to keep")
    parser.add_argument("--frozen", type=int, default=4, help="how many of those stay as they are")
    options.add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    torch.set_num_threads(arguments.threads)
    device, dev = resolve_device(arguments.device), records.read(arguments.dev)
    if not (arguments.output / WEIGHTS).exists():
        _train(arguments, device)
    teacher = Teacher.read(arguments.output)
    teacher.prepare(device, learning=False)
    found = label_all(teacher, [example.text for example in dev])
    known = {label: label for label in teacher.labels}
    scores = scoring.score((e.relabel(known).spans for e in dev), (e.spans for e in found))
    print("dev F1:", ", ".join(f"{label} {score.f1:.2f}" for label, score in scores.items()))


def _train(arguments: argparse.Namespace, device: str) -> None:
    examples = [s for example in records.read(*arguments.train) for s in example.sentences()]
    Random(1).shuffle(examples)
    batches = by_length([len(example.text) for example in examples], _BATCH)
    Random(1).shuffle(batches)
    torch.manual_seed(1)
    labels = sorted({label for example in examples for *_, label in example.spans})
    teacher = Teacher(arguments.bert, arguments.layers, arguments.frozen, labels)
    teacher.prepare(device, learning=True)
    groups = [p for p in teacher.bert.parameters() if p.requires_grad], teacher.head.parameters()
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], fused=True)
    digest = hashlib.sha256(str([teacher.settings, examples]).encode()).hexdigest()
    arguments.output.mkdir(parents=True, exist_ok=True)
    checkpoint, done, saved = arguments.output / "checkpoint.pt", 0, time.monotonic()
    if checkpoint.exists():
        done = _restore(checkpoint, teacher, optimiser, digest)
    steps = len(batches)
    for step in tqdm(range(done, steps), "teaching", steps, initial=done, mininterval=5):
        torch.manual_seed(step)
        optimiser.zero_grad()
        (teacher.loss([examples[i] for i in batches[step]]) / _BATCH).backward()
        torch.nn.utils.clip_grad_norm_(teacher.learned().values(), 1.0)
        for group, rate in zip(optimiser.param_groups, _RATES, strict=True):
            group["lr"] = rate * min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
        optimiser.step()
        if time.monotonic() - saved >= _CHECKPOINT_SECONDS:
            buffer, saved = io.BytesIO(), time.monotonic()
            torch.save([digest, step + 1, teacher.learned(), optimiser.state_dict()], buffer)
            write_whole(checkpoint, buffer.getvalue())
    teacher.write(arguments.output)
    checkpoint.unlink(missing_ok=True)


def _restore(path: Path, teacher: Teacher, optimiser: torch.optim.Optimizer, digest: str) -> int:
    run, step, weights, state = torch.load(path, map_location="cpu")
    if run != digest:
        raise ZitagError(f"{path} is from other data or settings; choose another --output")
    for name, parameter in teacher.learned().items():
        parameter.detach().copy_(weights[name])
    optimiser.load_state_dict(state)
    return step
