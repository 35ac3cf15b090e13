"""An epoch of BQRNN-CRF against one of BiLSTM-CRF, with equal settings, on the same batches."""

import argparse
import time
from pathlib import Path

import torch

from benchmarks import news
from model.device import resolve_device
from model.errors import run_command
from model.settings import NetworkConfig
from model.training.batches import epoch_batches
from model.training.config import Config, DataConfig, TrainingConfig
from model.training.corpora import read_data
from model.training.start import start

_WARM_UP = 5  # batches


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.training", description=__doc__)
    parser.add_argument("--train", type=Path, default="data/msra_ner/train.conll.gz")
    parser.add_argument("--dev", type=Path, default=news.DEV)
    parser.add_argument("--hidden", type=int, nargs="+", default=[400, 100])
    parser.add_argument("--batches", type=int, help="time this many, and scale up (default: all)")
    parser.add_argument("--device", default="cpu")
    options = parser.parse_args()
    device = resolve_device(options.device)
    torch.set_num_threads(1)
    data = DataConfig(str(options.train), str(options.dev), scheme="BIO")
    training = TrainingConfig(batch_size=32, swap_rate=0, token_dropout=0)
    corpora = read_data(Config(data)).corpora
    epoch = epoch_batches(corpora, training, 0)
    batches = epoch[: options.batches]
    sizes = [sum(len(example.text) for example in batch) for _, batch in epoch]
    share = sum(sizes[: len(batches)]) / sum(sizes)
    print(f"{len(batches):,} of {len(epoch):,} batches, on {device}\n")
    print("| units | BQRNN-CRF | BiLSTM-CRF | time saved |\n|--:|--:|--:|--:|")
    for hidden in options.hidden:
        learners = []
        for encoder in "bqrnn", "bilstm":
            network = NetworkConfig(
                encoder, hidden, windows=(2,), attention=0, bigram_size=0, match_size=0
            )
            config = Config(data, network=network, training=training)
            learners.append(start(config, corpora, None, device))
        seconds = [0.0, 0.0]
        # They take each batch in turn, so a change in the machine's speed touches both.
        for step, batch in enumerate(epoch[-_WARM_UP:] + batches):
            for index, learner in enumerate(learners):
                began = time.perf_counter()
                float(learner.learn(*batch, step, len(epoch) + _WARM_UP))  # waits for a GPU
                seconds[index] += (time.perf_counter() - began) / share * (step >= _WARM_UP)
        ours, theirs = seconds
        print(f"| {hidden} | {ours:.0f} s | {theirs:.0f} s | {1 - ours / theirs:.0%} |", flush=True)


if __name__ == "__main__":
    run_command(main)
