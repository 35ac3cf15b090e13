"""What a user should know about a labelled file before hours go into it."""

from model.data.dataset import Dataset

_LINES_SHOWN, _LABELS_SHOWN = 8, 50


def audit(dataset: Dataset) -> str:
    characters = sum(len(example.text) for example in dataset.examples)
    labels = dataset.labels()
    counts = [f"{label} {count:,}" for label, count in labels.most_common(_LABELS_SHOWN)]
    rows = [
        f"{dataset.path} ({dataset.format}): {len(dataset.examples):,} texts, "
        f"{characters:,} characters",
        f"  labels: {_some(counts, len(labels)) or 'none'}",
    ]
    for what, lines in dataset.notes.items():
        distinct = sorted(set(lines))
        places = _some([*map(str, distinct[:_LINES_SHOWN])], len(distinct))
        rows.append(f"  {what}: {len(lines):,}, at line {places}")
    return "\n".join(rows)


def _some(shown: list[str], total: int) -> str:
    return ", ".join(shown) + (f" and {total - len(shown):,} more" if total > len(shown) else "")
