"""Matrices stored as int8 with a scale for each row, in half the bytes of half precision."""

import numpy as np

_SCALE = "/scale"


def packed(weights: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    stored = dict(weights)
    for name, array in weights.items():
        if array.ndim > 1 and not name.startswith("head."):  # the heads are small, and calibrated
            peak = np.abs(array).max(tuple(range(1, array.ndim)), keepdims=True)
            scale = np.maximum(peak / 127, np.finfo(np.float16).smallest_normal).astype(np.float16)
            stored[name] = np.rint(array.astype(np.float32) / scale).astype(np.int8)
            stored[name + _SCALE] = scale
    return stored


def unpacked(stored: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    return {
        name: array * stored[name + _SCALE] if array.dtype == np.int8 else array
        for name, array in stored.items()
        if not name.endswith(_SCALE)
    }
