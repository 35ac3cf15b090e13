"""QRNN pooling on the CPU: the gates' activations and the recurrence, fused.

`gates` is [N, 3H], holding z, f and o before their activations.
"""

import numpy as np

from model.kernels.activations import sigmoid, tanh
from model.kernels.jit import jit

_ONE = np.float32(1)


@jit
def pool(gates: np.ndarray, offsets: np.ndarray, reverse: bool) -> tuple[np.ndarray, np.ndarray]:
    """The states h, and the cell as each character found it; both [N, H]."""
    size = gates.shape[1] // 3
    states = np.empty((len(gates), size), np.float32)
    before = np.empty((len(gates), size), np.float32)
    cell = np.empty(size, np.float32)
    for b in range(len(offsets) - 1):
        cell[:] = 0
        for step in range(offsets[b + 1] - offsets[b]):
            t = offsets[b + 1] - 1 - step if reverse else offsets[b] + step
            zs, fs, os = gates[t, :size], gates[t, size:], gates[t, 2 * size :]
            state, previous = states[t], before[t]
            for j in range(size):
                z = tanh(zs[j])
                previous[j] = cell[j]
                cell[j] = z + sigmoid(fs[j]) * (cell[j] - z)
                state[j] = sigmoid(os[j]) * cell[j]
    return states, before


@jit
def pool_backward(
    gates: np.ndarray, before: np.ndarray, d_states: np.ndarray, offsets: np.ndarray, reverse: bool
) -> np.ndarray:
    """The gradient of `gates`. Activations cost less to compute again than to store."""
    size = gates.shape[1] // 3
    d_gates = np.empty_like(gates)
    carried = np.empty(size, np.float32)
    for b in range(len(offsets) - 1):
        carried[:] = 0
        for step in range(offsets[b + 1] - offsets[b]):
            t = offsets[b] + step if reverse else offsets[b + 1] - 1 - step
            zs, fs, os = gates[t, :size], gates[t, size:], gates[t, 2 * size :]
            d_z, d_f, d_o = d_gates[t, :size], d_gates[t, size:], d_gates[t, 2 * size :]
            d_state, previous = d_states[t], before[t]
            for j in range(size):
                z, f, o = tanh(zs[j]), sigmoid(fs[j]), sigmoid(os[j])
                d_cell = carried[j] + d_state[j] * o
                d_z[j] = d_cell * (_ONE - f) * (_ONE - z * z)
                d_f[j] = d_cell * (previous[j] - z) * f * (_ONE - f)
                d_o[j] = d_state[j] * (z + f * (previous[j] - z)) * o * (_ONE - o)
                carried[j] = d_cell * f
    return d_gates
