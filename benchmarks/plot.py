"""The benchmarks' figures."""

from pathlib import Path
from typing import Any


def plot(rows: dict[str, dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, row in rows.items():
        point = row["rate"], row["f1"]
        axes.scatter(*point, s=50, color="#0072b2" if name.startswith("zitag") else "#777777")
        axes.annotate(name, point, xytext=(0, 7), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="characters a second", ylabel="F1 on MSRA dev")
    axes.set_title("Only zitag learned from MSRA's training set, which flatters it", size=10)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.25, 0.15)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


def plot_reliability(curves: dict[str, dict[str, Any]], path: Path) -> None:
    """A bin of fewer than 20 spans says too little to draw."""
    from matplotlib.figure import Figure

    figure = Figure((6.4, 4.4), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="#999999", linestyle=":")
    for (name, curve), marker in zip(curves.items(), "osD^vP*X", strict=False):
        points = [(b["score"], b["right"]) for b in curve["bins"] if b["spans"] >= 20]
        axes.plot(*zip(*points, strict=True), marker=marker, markersize=4, label=name)
    axes.set(xlabel="a span's score", ylabel="share of such spans that are right")
    axes.legend(frameon=False, fontsize=8)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
