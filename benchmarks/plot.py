"""Draws accuracy against speed."""

from pathlib import Path


def plot(rows: dict[str, dict[str, float]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, row in rows.items():
        point = row["rate"], row["f1"]
        axes.scatter(*point, s=50, color="#0072b2" if name.startswith("zitag") else "#777777")
        axes.annotate(name, point, xytext=(0, 7), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="characters a second", ylabel="F1 on MSRA dev")
    axes.set_title("Only zitag was trained on MSRA's conventions, which flatters it", size=10)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.margins(0.25, 0.15)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)
