"""The paper's protocol: MSRA alone, BIO tags, characters alone, random vectors, and Adam."""

from pathlib import Path
from typing import NamedTuple

from experiments.runs import Table


class Published(NamedTuple):
    encoder: str
    loss: str  # and decoder
    attention: bool
    f1: float | None


MODELS = {
    "lstm": Published("lstm", "softmax", False, None),  # the paper's lowest
    "bilstm": Published("bilstm", "softmax", False, 85.84),
    "bqrnn": Published("bqrnn", "softmax", False, 86.26),
    "bilstm-crf": Published("bilstm", "crf", False, 88.31),
    "bqrnn-crf": Published("bqrnn", "crf", False, 88.76),
    "attention-bqrnn-crf": Published("bqrnn", "crf", True, 90.12),
}


class Settings(NamedTuple):
    """The paper fixes the first three, and leaves the others open."""

    hidden: int = 400
    dropout: float = 0.2
    batch_size: int = 32
    learning_rate: float = 0.004
    depth: int = 1
    embedding: int = 100
    reading: str = "scaled"
    epochs: int = 8
    sentences: int = 0  # of the training set; 0 for all


def config(name: str, settings: Settings, data: Path) -> Table:
    model, folder = MODELS[name], (data / "msra_ner").as_posix()
    return {
        "data": {
            "train": f"{folder}/train.conll.gz",
            "dev": f"{folder}/dev.conll.gz",
            "exclude": [f"{folder}/test.conll.gz"],
            "scheme": "BIO",
            "limit": settings.sentences,
        },
        "network": {
            "encoder": model.encoder,
            "hidden": settings.hidden,
            "windows": [2] * settings.depth,
            "lstm_layers": settings.depth,
            "attention": 64 * model.attention,
            "attention_reading": settings.reading,
            "char_size": settings.embedding,
            "bigram_size": 0,
            "match_size": 0,
            "dropout": settings.dropout,
        },
        "training": {
            "epochs": settings.epochs,
            "batch_size": settings.batch_size,
            "learning_rate": settings.learning_rate,
            "loss": model.loss,
            "weight_decay": 0,
            "swap_rate": 0,
            "token_dropout": 0,
        },
    }
