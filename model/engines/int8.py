"""Products of bytes with fixed weights, through ONNX Runtime."""

import os
from collections.abc import Sequence

# ONNX Runtime reports its use to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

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
        graph = helper.make_graph([], "products", [], [])
        graph.initializer.append(numpy_helper.from_array(np.array(ZERO, np.uint8), "zero"))
        for i, matrix in enumerate(rounded):
            x, w, y = f"x{i}", f"w{i}", f"y{i}"
            graph.node.append(helper.make_node("MatMulInteger", [x, w, "zero"], [y]))
            graph.initializer.append(numpy_helper.from_array(matrix.T, w))
            graph.input.append(helper.make_tensor_value_info(x, TensorProto.UINT8, [None, None]))
            graph.output.append(helper.make_tensor_value_info(y, TensorProto.INT32, [None, None]))
        model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would remember a plan for every number of rows
        self._session = onnxruntime.InferenceSession(
            model.SerializeToString(), options, providers=["CPUExecutionProvider"]
        )
        self._inputs = [x.name for x in graph.input]
        self._outputs = [y.name for y in graph.output]

    def __call__(self, rows: np.ndarray) -> list[np.ndarray]:
        """`rows` is [matrices, N, inputs], or [1, N, inputs] if they all read the same."""
        feed = {name: rows[i % len(rows)] for i, name in enumerate(self._inputs)}
        return self._session.run(self._outputs, feed)
