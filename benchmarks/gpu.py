"""Checks and times the GPU path, with only the library's own dependencies.

With `--device cpu` the same code runs on CPU tensors, which checks this script and nothing else.
"""

import argparse
import importlib.util
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
import torchcrf
from torch import nn

from benchmarks import news
from model import Tagger, load, store
from model.data.formats import read_labelled
from model.device import resolve_device
from model.engines.gpu import GpuEngine
from model.engines.plain import TorchEngine
from model.errors import run_command
from model.kernels import ops
from model.kernels.layout import Layout
from model.text import encode
from model.training import scoring


def best_seconds(work: Callable[[], object]) -> float:
    """The quickest of three runs after a first. Each ends by reading its results on the host."""
    times = []
    for _ in range(4):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times[1:])


def with_engine(engine: TorchEngine) -> Tagger:
    tagger = load("ner", "cpu")
    tagger._engine = engine
    return tagger


def agreement(model: store.Model, engine: GpuEngine, dev: Path) -> None:
    examples = read_labelled(dev).examples
    found = scoring.predict(with_engine(engine), examples)
    for name, tagger in ("float32", with_engine(TorchEngine(model))), ("int8", load("ner", "cpu")):
        same = sum(a == b for a, b in zip(found, scoring.predict(tagger, examples), strict=True))
        print(f"dev sentences with the same spans as the CPU in {name}: {same / len(found):.2%}")


def against_lstm(model: store.Model, engine: GpuEngine, lines: list[str]) -> None:
    """From ids to tag paths on the host, on the same batches, in the same precision."""
    codes, offsets = encode("".join(lines)), np.cumsum([0, *map(len, lines)])
    batches = [model.vocabulary.features(codes[r], o) for r, o in engine._batches(offsets)]
    network, device, tags = engine.network, engine.device, len(model.scheme.tags)
    lstm = nn.LSTM(network.embedding.width, model.network.hidden, bidirectional=True).to(device)
    crf, moves = torchcrf.CRF(tags).to(device), network.head.transitions()

    def ours() -> object:
        paths = []
        for features in batches:
            states, layout = network(features)
            paths.append(
                ops.on_device(device, tags).viterbi(network.head(states)[0], layout, moves)
            )
        return torch.cat(paths).cpu()

    def theirs() -> None:
        for features in batches:
            layout = Layout(features.offsets, device)
            x = layout.pad(network.embedding(features, device))
            lengths = torch.from_numpy(np.diff(features.offsets))
            states, _ = nn.utils.rnn.pad_packed_sequence(
                lstm(nn.utils.rnn.pack_padded_sequence(x, lengths))[0]
            )
            mask = (torch.arange(layout.longest)[:, None] < lengths).to(device)
            crf.decode(network.head.scores(states)[..., :tags].float(), mask)

    with torch.no_grad(), torch.autocast(device.type, torch.float16, enabled=engine.half):
        ratio = best_seconds(theirs) / best_seconds(ours)
    print(f"the network is {ratio:.1f} times as fast as a BiLSTM decoded by pytorch-crf")


def other_uses(device: str) -> None:
    if importlib.util.find_spec("apache_beam"):
        with tempfile.TemporaryDirectory() as folder:
            job = ["batch.run", "--input", "corpus/*.txt", "--output", folder, "--device", device]
            subprocess.run([sys.executable, "-m", *job], check=True)
    else:
        print("Beam isn't installed, so the batch job wasn't run")
    if importlib.util.find_spec("gradio"):
        command = [sys.executable, "-m", "demo", "--device", device]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
            try:
                url = next(line.split()[1] for line in demo.stdout or [] if line.startswith("Open"))
                page = urllib.request.urlopen(f"{url}config").read().decode()
                print(f"the demo's first page has {page.count('data-label=')} highlights")
            finally:
                demo.terminate()
                demo.communicate()
    else:
        print("Gradio isn't installed, so the demo wasn't run")


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.gpu", description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--text", type=Path, default=news.DEFAULT)
    parser.add_argument("--dev", type=Path, default=news.DEV)
    parser.add_argument("--characters", type=int, default=4_000_000)
    options = parser.parse_args()
    device = resolve_device(options.device)
    if importlib.util.find_spec("pytest"):
        tests = ["tests/model/kernels/test_gpu.py", "tests/test_on_gpu.py"]
        subprocess.run([sys.executable, "-m", "pytest", "-q", *tests], check=True)
    else:
        print("pytest isn't installed, so the GPU tests weren't run")
    model = store.read(store.locate("ner"))
    engine = GpuEngine(model, device)
    name = torch.cuda.get_device_name(device) if engine.half else "the CPU"
    print(f"on {name}, with {ops.on_device(engine.device).__name__}")
    agreement(model, engine, options.dev)
    lines, tagger = news.sentences(options.text, options.characters), with_engine(engine)
    seconds = best_seconds(lambda: sum(s.score for doc in tagger.pipe(lines) for s in doc.spans))
    print(f"strings to spans: {sum(map(len, lines)) / seconds:,.0f} characters a second")
    against_lstm(model, engine, lines[:5000])
    other_uses(device)


if __name__ == "__main__":
    run_command(main)
