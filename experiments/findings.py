"""The paper's table beside ours, its claims with intervals, and the sweep's figures."""

from pathlib import Path
from typing import Any

import numpy as np

from experiments.protocol import MODELS
from experiments.runs import Record
from model.training.analysis import paired_bootstrap

CLAIMS = [
    ("both directions help", "bilstm", "lstm"),
    ("the CRF helps a BiLSTM", "bilstm-crf", "bilstm"),
    ("the CRF helps a BQRNN", "bqrnn-crf", "bqrnn"),
    ("BQRNN matches BiLSTM", "bqrnn", "bilstm"),
    ("BQRNN-CRF matches BiLSTM-CRF", "bqrnn-crf", "bilstm-crf"),
    ("attention helps", "attention-bqrnn-crf", "bqrnn-crf"),
]


def table(records: dict[str, Record]) -> str:
    """Markdown, for the runs that have finished."""
    rows = [
        "| model | precision | recall | F1 | the paper's F1 | minutes |",
        "|---" + "|--:" * 5 + "|",
    ]
    for name, record in records.items():
        scores = " | ".join(f"{record['test'][key]:.2f}" for key in ("precision", "recall", "f1"))
        minutes = record["training_seconds"] / 60
        rows.append(f"| {name} | {scores} | {MODELS[name].f1 or 'lowest'} | {minutes:.0f} |")
    rows += ["", "| claim | F1 gained | 95% interval | in the paper |", "|---|--:|--:|--:|"]
    for claim, *names in CLAIMS:
        if set(names) <= records.keys():
            f1, low, high = paired_bootstrap(
                *(np.array(records[n]["test_counts"]).T for n in names)
            )
            first, second = (MODELS[name].f1 for name in names)
            theirs = f"{first - second:+.2f}" if first and second else "positive"
            rows.append(f"| {claim} | {f1:+.2f} | {low:+.2f} to {high:+.2f} | {theirs} |")
    return "\n".join(rows)


def draw(scores: dict[str, dict[Any, float]], folder: Path) -> None:
    from matplotlib.figure import Figure

    for file, labels in (
        ("hidden-units", {"hidden": "hidden units"}),
        ("dropout-and-batch", {"dropout": "dropout", "batch_size": "batch size"}),
    ):
        figure = Figure((3.2 * len(labels) + 1, 3), layout="constrained")
        panels = figure.subplots(1, len(labels), squeeze=False)[0]
        for axes, (key, label) in zip(panels, labels.items(), strict=True):
            axes.plot([*map(str, scores[key])], [*scores[key].values()], "o-", color="#0072b2")
            axes.set(xlabel=label, ylabel="F1 on MSRA dev")
            axes.grid(alpha=0.3)
        figure.savefig(folder / f"sweep-{file}.png", dpi=110)
