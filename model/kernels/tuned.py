"""The steps between the int8 products of a BQRNN at tagging time.

A row is rounded by a scale of its own, and integer products are exact, so a sentence's result
doesn't depend on its neighbours.
"""

import numpy as np

from model.kernels.activations import sigmoid, tanh
from model.kernels.jit import jit, use_wide_vectors

ZERO = 128  # the byte that stands for 0

_F = np.float32
_TINY = _F(1e-6)


@jit
def embed(
    bigrams: np.ndarray, matches: np.ndarray, bigram_table: np.ndarray, match_table: np.ndarray
) -> np.ndarray:
    """Each character's bigram vector, then the sum of its matches' vectors."""
    split = bigram_table.shape[1]
    x = np.zeros((len(bigrams), split + match_table.shape[1]), np.float32)
    for t in range(len(bigrams)):
        row, vector = x[t], bigram_table[bigrams[t]]
        for j in range(split):
            row[j] = vector[j]
    for t in range(len(bigrams)):
        row, bits = x[t, split:], np.int64(matches[t])
        while bits:
            # 2 is a primitive root of 67, so the remainder tells the 64 single bits apart.
            vector = match_table[(bits & -bits) % 67]
            for j in range(len(row)):
                row[j] += vector[j]
            bits &= bits - 1
    return x


def by_remainder(match_table: np.ndarray) -> np.ndarray:
    """A table with a row for each bit, in the order that `embed` takes."""
    table = np.zeros((67, match_table.shape[1]), np.float32)
    table[[2**bit % 67 for bit in range(len(match_table))]] = match_table
    return table


@jit
def quantise(x: np.ndarray, offsets: np.ndarray, window: int) -> tuple[np.ndarray, np.ndarray]:
    """Each direction's window at each character as bytes, [2, N, window D], and their scales.

    A window of one is the same both ways, so it comes once: [1, N, D].
    """
    use_wide_vectors()
    count, width = x.shape
    rows = np.empty((min(window, 2), count, window * width), np.uint8)
    scales = np.empty((min(window, 2), count), np.float32)
    # Without their signs, floats sort as their bits do, and a maximum of integers vectorises.
    bits, top_bits = x.view(np.int32), np.empty(count, np.int32)
    for t in range(count):
        top_bit, row_bits = np.int32(0), bits[t]
        for j in range(width):
            top_bit = max(top_bit, np.int32(row_bits[j] & np.int32(0x7FFFFFFF)))
        top_bits[t] = top_bit
    tops = top_bits.view(np.float32)
    for side in range(len(rows)):
        back = 1 if side else -1
        for b in range(len(offsets) - 1):
            first, end = offsets[b], offsets[b + 1]
            for t in range(first, end):
                reach = min(window, end - t if side else t - first + 1)
                top = _TINY
                for k in range(reach):
                    top = max(top, tops[t + back * k])
                scales[side, t], gain = top * _F(1 / 127), _F(127) / top
                for k in range(reach):
                    source, target = x[t + back * k], rows[side, t, k * width :]
                    for j in range(width):
                        target[j] = np.int32(source[j] * gain + _F(ZERO + 0.5))
                if reach < window:
                    rows[side, t, reach * width :] = ZERO
    return rows, scales


@jit
def pool(
    products: tuple[np.ndarray, np.ndarray],
    row_scales: np.ndarray,
    column_scales: np.ndarray,
    biases: np.ndarray,
    table: np.ndarray,
    table_scale: np.float32,
    chars: np.ndarray,
    offsets: np.ndarray,
    states: np.ndarray,
) -> None:
    """Adds one layer's states, both directions, to `states`, [N, 2H].

    A gate is its scaled product plus its bias plus, for each place in the window, a row of `table`,
    [2, window, characters, 3H]. Past the first layer, the table has no places.
    """
    use_wide_vectors()
    size = states.shape[1] // 2
    gates = np.empty(3 * size, np.float32)
    zs, fs, os = gates[:size], gates[size:], gates[2 * size :]
    cell = np.empty(size, np.float32)
    for side in range(2):
        back = 1 if side else -1
        product, scales = products[side], row_scales[side % len(row_scales)]
        columns, bias = column_scales[side], biases[side]
        for b in range(len(offsets) - 1):
            cell[:] = 0
            for step in range(offsets[b + 1] - offsets[b]):
                t = offsets[b + 1] - 1 - step if side else offsets[b] + step
                row, scale = product[t], scales[t]
                for j in range(len(gates)):
                    gates[j] = _F(row[j]) * scale * columns[j] + bias[j]
                for k in range(min(table.shape[1], step + 1)):
                    part = table[side, k, chars[t + back * k]]
                    for j in range(len(gates)):
                        gates[j] += _F(part[j]) * table_scale
                state = states[t, side * size :]
                for j in range(size):
                    z = tanh(zs[j])
                    cell[j] = z + sigmoid(fs[j]) * (cell[j] - z)
                    state[j] += sigmoid(os[j]) * cell[j]


@jit
def attend(
    products: np.ndarray,
    row_scales: np.ndarray,
    column_scales: np.ndarray,
    bias: np.ndarray,
    context: np.ndarray,
    offsets: np.ndarray,
) -> np.ndarray:
    """n α[t] for each character, from the first columns of `products`; 1 if there is no context."""
    weights = np.empty(len(products), np.float32)
    for t in range(len(products)):
        row, scale, score = products[t], row_scales[t], _F(0)
        for j in range(len(context)):
            score += tanh(_F(row[j]) * scale * column_scales[j] + bias[j]) * context[j]
        weights[t] = score
    for b in range(len(offsets) - 1):
        sentence = weights[offsets[b] : offsets[b + 1]]
        top, total = sentence.max(), _F(0)
        for t in range(len(sentence)):
            sentence[t] = np.exp(sentence[t] - top)
            total += sentence[t]
        sentence *= _F(len(sentence)) / total
    return weights


@jit
def emit(
    products: np.ndarray,
    row_scales: np.ndarray,
    column_scales: np.ndarray,
    first_column: int,
    penalised_bias: np.ndarray,
    shapes: np.ndarray,
    emissions: np.ndarray,
) -> None:
    """Fills `emissions` from some columns of `products`. The bias has a row for each shape."""
    columns = column_scales[first_column:]
    for t in range(len(products)):
        row, bias, scores = products[t, first_column:], penalised_bias[shapes[t]], emissions[t]
        for j in range(len(scores)):
            scores[j] = _F(row[j]) * row_scales[t] * columns[j] + bias[j]
