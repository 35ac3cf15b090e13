"""Writes the one ONNX graph that we need: `y[i] = (x[i] - zero) @ w[i]`, in integers.

The `onnx` package would do it, but importing that takes longer than the rest of a cold start.
The field numbers are those of onnx.proto.
"""

import numpy as np

_UINT8, _INT8, _INT32 = 2, 3, 6


def products(weights: np.ndarray, zero: int) -> bytes:
    """`weights` is int8, [matrices, inputs, outputs]. Inputs are x0, x1…, and outputs y0, y1…."""
    graph = _fields((2, "products"), (5, _tensor("zero", _UINT8, np.array(zero, np.uint8))))
    for i, matrix in enumerate(weights):
        node = _fields((1, f"x{i}"), (1, f"w{i}"), (1, "zero"), (2, f"y{i}"), (4, "MatMulInteger"))
        graph += _fields((1, node), (5, _tensor(f"w{i}", _INT8, matrix)))
        graph += _fields((11, _port(f"x{i}", _UINT8)), (12, _port(f"y{i}", _INT32)))
    return _fields((1, 8), (7, graph), (8, _fields((2, 13))))  # IR version 8, operator set 13


def _tensor(name: str, kind: int, array: np.ndarray) -> bytes:
    return _fields(*((1, size) for size in array.shape), (2, kind), (8, name), (9, array.tobytes()))


def _port(name: str, kind: int) -> bytes:
    return _fields((1, name), (2, _fields((1, _fields((1, kind))))))


def _fields(*fields: tuple[int, int | str | bytes]) -> bytes:
    """A protocol buffer."""
    message = b""
    for number, value in fields:
        if isinstance(value, int):
            message += _varint(number << 3) + _varint(value)
        else:
            content = value.encode() if isinstance(value, str) else value
            message += _varint(number << 3 | 2) + _varint(len(content)) + content
    return message


def _varint(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _varint(value >> 7)
