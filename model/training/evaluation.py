"""The `evaluate` command's report, as data and as text."""

import shlex
from collections.abc import Mapping, Sequence
from typing import Any

from model.data.dataset import Dataset
from model.data.example import Labelled
from model.training import analysis, calibration, scoring

Report = dict[str, Any]

_CONTEXT = 8  # characters each side of an error


def build(dataset: Dataset, predicted: Sequence[Mapping[Labelled, float]]) -> Report:
    scores = scoring.score((example.spans for example in dataset.examples), predicted)
    errors, outcomes = [], []
    for line, (text, spans), found in zip(dataset.lines, dataset.examples, predicted, strict=True):
        right = set(spans)
        outcomes += [(score, span in right) for span, score in found.items()]
        for kind, gold, guess in analysis.mistakes(spans, list(found)):
            start, end, _ = gold or guess or (0, 0, "")
            errors.append(
                {
                    "kind": kind,
                    "line": line,
                    "gold": _span(text, gold),
                    "predicted": _span(text, guess),
                    "context": text[max(start - _CONTEXT, 0) : end + _CONTEXT],
                }
            )
    return {
        "rule": scoring.RULE,
        "scores": {
            label: {"precision": s.precision, "recall": s.recall, "f1": s.f1, **s._asdict()}
            for label, s in scores.items()
        },
        "calibration": calibration.reliability(outcomes),
        "errors": errors,
    }


def _span(text: str, span: Labelled | None) -> dict[str, Any] | None:
    return span and {
        "start": span[0],
        "end": span[1],
        "label": span[2],
        "text": text[span[0] : span[1]],
    }


def as_text(report: Report, shown: int) -> str:
    """`shown` errors of each kind are listed."""
    width = max(5, *map(len, report["scores"]))
    rows = [f"{'label':{width}}  precision  recall      F1    gold  predicted"]
    for label, s in report["scores"].items():
        figures = f"{s['precision']:11.2f}{s['recall']:8.2f}{s['f1']:8.2f}"
        rows.append(f"{label:{width}}{figures}{s['gold']:8}{s['predicted']:11}")
    absent = [label for label, s in report["scores"].items() if not s["gold"]]
    present = [label for label in report["scores"] if label not in [*absent, scoring.ALL]]
    if absent and present:
        rows += [
            "",
            f"The file has no {' or '.join(absent)}, so each one found counts as spurious. "
            f"To score its own labels alone, add --labels {shlex.join(present)}",
        ]
    rows += [
        "",
        report["rule"],
        f"Expected calibration error: {report['calibration']['error']:.3f}",
        "",
    ]
    for kind in analysis.KINDS:
        errors = [error for error in report["errors"] if error["kind"] == kind]
        rows.append(f"{kind}: {len(errors):,}")
        for error in errors[:shown]:
            gold, guess = (
                f"{span['text']}/{span['label']}" if span else "nothing"
                for span in (error["gold"], error["predicted"])
            )
            rows.append(f"  line {error['line']}: {gold}, found {guess}, in {error['context']!r}")
    if unseen := report.get("unseen"):
        rows += ["", "unseen spans: {share:.2f}% of all, with recall {recall:.2f}".format(**unseen)]
    if other := report.get("against"):
        line = (
            "against {model} with {decoder}: F1 {f1:+.2f}, with a 95% interval of {low:+.2f} to "
            "{high:+.2f} by paired bootstrap"
        )
        rows += ["", line.format(**other)]
    return "\n".join(rows)
