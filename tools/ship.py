"""Copies a finished run into weights/, as int8, and scores that copy on the run's dev set.

python tools/ship.py runs/msra weights/msra
"""

import argparse
import shutil
from pathlib import Path

from model import Tagger, store
from model.errors import run_command
from model.training import scoring
from model.training.config import config_source, parse_config
from model.training.corpora import read_data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    model = store.read(store.locate(options.run))
    data = read_data(parse_config(config_source(options.run / "config.toml")))
    store.write(model, options.output, int8=True)
    tagger = Tagger(store.read(options.output), "cpu", 1)
    scores = scoring.evaluate(tagger, data.dev, "crf", data.labels)
    before = model.card["dev_f1"][scoring.ALL]
    model.card["dev_f1"] = {label: round(score.f1, 2) for label, score in scores.items()}
    model.card["decoders"] = scoring.decoders(tagger, data.dev, data.labels)
    store.write(model, options.output, int8=True)
    shutil.copy(options.run / "config.toml", options.output)
    print(f"dev F1 {before:.2f} as trained, and {scores[scoring.ALL].f1:.2f} as stored")


if __name__ == "__main__":
    run_command(main)
