"""Whether spans are right as often as their scores say."""

from collections.abc import Iterable
from typing import Any

import numpy as np

BINS = 10


def reliability(outcomes: Iterable[tuple[float, bool]]) -> dict[str, Any]:
    """From each predicted span's score and whether it was right, in bins of equal width.

    The expected calibration error is the gap between the two in a span's bin, averaged over spans.
    """
    scores, right = np.array([*outcomes], float).reshape(-1, 2).T
    places = np.minimum(scores * BINS, BINS - 1).astype(int)
    counts, claimed, found = (np.bincount(places, x, BINS) for x in (None, scores, right))
    return {
        "error": float(np.abs(claimed - found).sum() / max(len(scores), 1)),
        "bins": [
            {"spans": int(count), "score": float(a / count), "right": float(b / count)}
            for count, a, b in zip(counts, claimed, found, strict=True)
            if count
        ],
    }
