"""Small models, a toy corpus, and running the commands."""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from model.nn.network import Network
from model.scheme import Scheme
from model.settings import NetworkConfig
from model.shapes import shapes_of
from model.store import Model
from model.text import Folding, encode
from model.vocab import Vocabulary

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
NEWS = (ROOT / "corpus" / "news.txt").read_text("utf-8")
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT)}

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")

SENTENCES = [
    "我想去深圳市",
    "好",
    "王小明在北京大学读书。",
    "上海",
    "他们从南京到了杭州，又去了苏州",
]

_SMALL = {"hidden": 10, "char_size": 8, "bigram_size": 4, "match_size": 4, "attention": 4}
_PLAIN = {"bigram_size": 0, "match_size": 0, "attention": 0}
NETWORKS = {
    "attention-bqrnn": NetworkConfig(**_SMALL),
    "wide-bqrnn": NetworkConfig(**_SMALL, windows=(3, 2, 1)),
    "plain-bqrnn": NetworkConfig(**_SMALL | _PLAIN, windows=(2,)),
    "bilstm": NetworkConfig(**_SMALL | _PLAIN, encoder="bilstm"),
    "attention-bilstm": NetworkConfig(**_SMALL, encoder="bilstm"),
    "deep-lstm": NetworkConfig(**_SMALL | _PLAIN, encoder="lstm", lstm_layers=2),
    "idcnn": NetworkConfig(**_SMALL | _PLAIN, encoder="idcnn", position_size=3),
    **{
        f"{reading}-attention": NetworkConfig(**_SMALL, attention_reading=reading)
        for reading in ("literal", "context", "gate")
    },
}
FOLDING = Folding.build()


def random_model(name="attention-bqrnn", scheme="BIOES", labels=("LOC", "PER")):
    """Untrained, with weights large enough that it finds spans everywhere."""
    config, text = NETWORKS[name], "".join(SENTENCES)
    vocabulary = Vocabulary(
        FOLDING,
        "".join(sorted(set(text))),
        "深圳北京上海南京" * bool(config.bigram_size),
        "gazetteer-1" * bool(config.match_size or config.position_size),
    )
    torch.manual_seed(0)
    network = Network(config, vocabulary, Scheme(scheme, labels))
    for parameter in network.parameters():
        torch.nn.init.normal_(parameter, std=0.25 if config.encoder == "idcnn" else 0.6)
    return Model(config, Scheme(scheme, labels), vocabulary, network.arrays())


def packed(texts):
    return encode("".join(texts)).copy(), np.cumsum([0, *map(len, texts)])


def engine_input(texts, words=False):
    codes, offsets = packed(texts)
    return codes, shapes_of(codes, offsets, words), offsets


def places(doc):
    return [(span.start, span.end, span.label) for span in doc.spans]


def toy_columns(count, seed):
    """Sentences with a person and a place, as a column file."""
    rng, rows = random.Random(seed), []
    for _ in range(count):
        parts = [
            (rng.choice(["", "昨天", "听说", "后来"]), None),
            (
                rng.choice("王李张刘陈") + "".join(rng.sample("明华芳军丽强", rng.randint(1, 2))),
                "PER",
            ),
            (rng.choice(["去了", "住在", "离开", "喜欢"]), None),
            ("".join(rng.sample("东西南北", 1) + rng.sample("州山江", 1)), "LOC"),
        ]
        for text, label in parts:
            tags = [f"B-{label}", f"I-{label}"] if label else ["O", "O"]
            rows += [f"{char}\t{tags[i > 0]}" for i, char in enumerate(text)]
        rows.append("")
    return "\n".join(rows) + "\n"


def toy_config(folder, epochs=3, **training):
    """Writes a toy corpus and a config, whose paths are relative to `folder`."""
    (folder / "train.conll").write_text(toy_columns(300, 1), "utf-8")
    (folder / "dev.conll").write_text(toy_columns(40, 2), "utf-8")
    settings = {"epochs": epochs, "batch_size": 8, "learning_rate": 0.02} | training
    (folder / "toy.toml").write_text(
        '[data]\ntrain = "train.conll"\ndev = "dev.conll"\n'
        "[network]\nhidden = 8\nchar_size = 8\nbigram_size = 4\nmatch_size = 0\nattention = 4\n"
        "[training]\n" + "".join(f"{key} = {value}\n" for key, value in settings.items())
    )
    return folder / "toy.toml"


def command(module, *arguments):
    return [sys.executable, "-m", module, *map(str, arguments)]


def run(module, *arguments, **options):
    options = {"capture_output": True, "timeout": 240, "env": ENVIRONMENT} | options
    done = subprocess.run(command(module, *arguments), check=False, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def assert_one_line_error(done, *words):
    assert done.returncode != 0
    assert len(done.stderr.strip().splitlines()) == 1, done.stderr
    for word in words:
        assert word in done.stderr
