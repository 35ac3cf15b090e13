"""The published BiLSTM recipe for words, once with softmax and once with a CRF."""

import argparse
from functools import partial
from pathlib import Path

import numpy as np

from experiments.runs import Lab, Record, Table
from model import load
from model.errors import run_command
from model.scheme import Scheme
from model.training.config import parse_config
from model.training.corpora import read_data
from model.training.embed import embed


def config(lab: Lab, loss: str, vectors: Path) -> Table:
    return {
        "data": {"train": (lab.data / "msr_seg/train.txt.gz").as_posix(), "split": [6, 3, 1]},
        "vocabulary": {"char_vectors": vectors.as_posix(), "min_count": 2, "fold_digits": True},
        "network": {
            "encoder": "bilstm", "hidden": 128, "attention": 0,
            "char_size": 300, "bigram_size": 0, "match_size": 0,
        },
        "training": {"loss": loss, "epochs": 6, "learning_rate": 0.005, "token_dropout": 0},
    }  # fmt: skip


def tag_accuracy(lab: Lab, decoder: str, folder: Path) -> Record:
    tagger = load(folder, lab.device)
    scheme, right, total = Scheme("BIES", tagger.labels), 0, 0
    for text, spans in read_data(parse_config((folder / "config.toml").read_text("utf-8"))).test:
        gold = scheme.encode(spans, len(text))
        for piece in tagger.explain(text):
            path = getattr(piece, decoder)
            right += int(np.sum(gold[piece.start : piece.start + len(path)] == path))
            total += len(path)
    return {"test_tag_accuracy": round(100 * right / total, 2)}


def main() -> None:
    parser = argparse.ArgumentParser("python -m experiments.segmentation", description=__doc__)
    parser.add_argument("--device", default="auto")
    lab = Lab(device=parser.parse_args().device)
    vectors = lab.runs / "chars-300.vec"
    for loss in "softmax", "crf":
        name = f"segmentation/bilstm-{loss}"
        if not (vectors.exists() or lab.record(name)):
            # The split's dev and test sentences come from MSR's training file, so all of it is out.
            text, msr = lab.data / "pd1998/199801.conll.gz", lab.data / "msr_seg/train.txt.gz"
            embed([], vectors, labelled=[text], exclude=[msr], size=300, epochs=3)
        record = lab.run(name, config(lab, loss, vectors), partial(tag_accuracy, lab, loss))
        print(f"{loss}: tag accuracy {record['test_tag_accuracy']}, F1 {record['test_f1']['all']}")


if __name__ == "__main__":
    run_command(main)
