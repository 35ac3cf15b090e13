"""The paper's six models: choose the open settings on dev, make the full runs, and sweep.

Stop it at any time; the same command goes on. Run one copy for each core, on different --models.
"""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

from experiments import findings
from experiments.protocol import MODELS, Settings, config
from experiments.runs import Lab, Record
from model import load
from model.data.formats import read_labelled
from model.errors import run_command
from model.training import analysis, scoring

SMALL = Settings(hidden=100, epochs=5, sentences=10_000)
# Each model gets the same search: one setting at a time, keeping the best on dev.
CHOICES: dict[str, list[Any]] = {
    "learning_rate": [0.004, 0.008, 0.016],
    "depth": [1, 2],
    "embedding": [100, 200],
    "reading": ["scaled", "literal", "context", "gate"],
}

SWEPT = "attention-bqrnn-crf"
SWEEP: dict[str, list[Any]] = {
    "hidden": [100, 200, 300, 400, 500],
    "dropout": [0.2, 0.3, 0.4, 0.5],
    "batch_size": [16, 32, 64, 128],
}


def _small_run(lab: Lab, stage: str, name: str, settings: Settings) -> float:
    label = "-".join(map(str, settings[:7]))
    return lab.run(f"{stage}/{name}-{label}", config(name, settings, lab.data))["dev_f1"]["all"]


def choose(lab: Lab, name: str) -> Settings:
    best = SMALL
    for key, values in CHOICES.items():
        if key != "reading" or MODELS[name].attention:
            scores = {v: _small_run(lab, "choose", name, best._replace(**{key: v})) for v in values}
            best = best._replace(**{key: max(scores, key=scores.__getitem__)})
            print(f"{name}, {key}:", ", ".join(f"{v} gives {f1:.2f}" for v, f1 in scores.items()))
    return best


def resized(chosen: Settings, hidden: int) -> Settings:
    """Adam moves every weight by about the rate, so a wider layer needs a lower one."""
    rate = chosen.learning_rate * (chosen.hidden / hidden) ** 0.5
    return chosen._replace(hidden=hidden, learning_rate=round(rate, 5))


def _full_size(chosen: Settings) -> Settings:
    paper = Settings()
    return resized(chosen, paper.hidden)._replace(epochs=paper.epochs, sentences=0)


def full_run(lab: Lab, name: str, chosen: Settings) -> None:
    lab.run(f"table/{name}", config(name, _full_size(chosen), lab.data), partial(_test, lab, name))


def control(lab: Lab, chosen: Settings) -> Record:
    """The full run with attention, less its attention alone. It is scored only on dev."""
    return lab.run("control/no-attention", config("bqrnn-crf", _full_size(chosen), lab.data))


def _test(lab: Lab, name: str, folder: Path) -> Record:
    examples = read_labelled(lab.data / "msra_ner" / "test.conll.gz").examples
    predicted = scoring.predict(load(folder, lab.device), examples, MODELS[name].loss)
    score = scoring.score((example.spans for example in examples), predicted)[scoring.ALL]
    return {
        "test": {"precision": score.precision, "recall": score.recall, "f1": score.f1},
        "test_counts": analysis.sentence_counts(examples, predicted).T.tolist(),
    }


def sweep(lab: Lab, chosen: Settings) -> dict[str, dict[Any, float]]:
    """Dev F1 as each setting moves from the paper's, on the small runs' data and epochs."""
    centre = resized(chosen, Settings().hidden)
    return {
        key: {
            value: _small_run(
                lab, "sweep", SWEPT,
                resized(chosen, value) if key == "hidden" else centre._replace(**{key: value}),
            )
            for value in values
        }
        for key, values in SWEEP.items()
    }  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser("python -m experiments.paper", description=__doc__)
    stages = ["choose", "table", "control", "sweep"]
    parser.add_argument("--stages", nargs="+", choices=stages, default=stages)
    parser.add_argument("--models", nargs="+", choices=list(MODELS), default=list(MODELS))
    parser.add_argument("--figures", type=Path, default="docs", help="where the sweep draws")
    parser.add_argument("--device", default="auto")
    options = parser.parse_args()
    lab = Lab(device=options.device)
    chosen = {name: choose(lab, name) for name in options.models}
    if "table" in options.stages:
        for name, settings in chosen.items():
            full_run(lab, name, settings)
        print(findings.table({name: r for name in MODELS if (r := lab.record(f"table/{name}"))}))
    if "control" in options.stages and SWEPT in chosen:
        print(f"without its attention: dev F1 {control(lab, chosen[SWEPT])['dev_f1']['all']:.2f}")
    if "sweep" in options.stages and SWEPT in chosen:
        findings.draw(sweep(lab, chosen[SWEPT]), options.figures)


if __name__ == "__main__":
    run_command(main)
