"""Products of bytes with fixed weights, through ONNX Runtime."""

import os
from collections.abc import Sequence

# ONNX Runtime reports its use to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime

from model.engines import graph
from model.kernels.tuned import ZERO

# AVX2 adds two products in 16 bits, and would saturate above this. Every CPU gets the same sums.
_TOP = 64

onnxruntime.disable_telemetry_events()  # in case the caller imported it first


class Products:
    """Multiplies by several matrices, [outputs, inputs] each, in one call on this thread."""

    def __init__(self, matrices: Sequence[np.ndarray]) -> None:
        weights = np.stack(matrices)
        self.scales = np.abs(weights).max(2).clip(1e-12) / np.float32(_TOP)  # one for each output
        rounded = np.rint(weights / self.scales[:, :, None]).astype(np.int8)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would remember a plan for every number of rows
        options.enable_cpu_mem_arena = False  # threads would swap buffers, and so lose their caches
        self._session = onnxruntime.InferenceSession(
            graph.products(rounded.transpose(0, 2, 1), ZERO),
            options,
            providers=["CPUExecutionProvider"],
        )
        self._inputs = [f"x{i}" for i in range(len(matrices))]
        self._outputs = [f"y{i}" for i in range(len(matrices))]

    def __call__(self, rows: np.ndarray) -> list[np.ndarray]:
        """`rows` is [matrices, N, inputs], or [1, N, inputs] if they all read the same."""
        feed = {name: rows[i % len(rows)] for i, name in enumerate(self._inputs)}
        return self._session.run(self._outputs, feed)
