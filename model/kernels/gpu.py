"""The recurrence and the lattice in Triton: a program for each sentence, looping over it.

Each kernel takes contiguous tensors, and works in float32 whatever they hold.
"""

import torch
import triton
import triton.language as tl
from torch import Tensor

from model.kernels.layout import Layout

MAX_TAGS = 64  # a program holds the whole transition matrix in registers

_UNITS = 64  # of a layer, in one program


@triton.jit
def _gates(gates: tl.tensor, t: tl.tensor, units: tl.tensor, size: int) -> tuple[tl.tensor, ...]:
    row, inside = gates + t * 3 * size + units, units < size
    z = 2 * tl.sigmoid(2 * tl.load(row, inside, 0.0).to(tl.float32)) - 1  # tanh
    f = tl.sigmoid(tl.load(row + size, inside, 0.0).to(tl.float32))
    o = tl.sigmoid(tl.load(row + 2 * size, inside, 0.0).to(tl.float32))
    return z, f, o


@triton.jit
def pool_kernel(
    gates: tl.tensor,
    bounds: tl.tensor,
    states: tl.tensor,
    before: tl.tensor,
    size: int,
    REVERSE: tl.constexpr,
    KEEP: tl.constexpr,
    UNITS: tl.constexpr,
) -> None:
    first, end = tl.load(bounds + tl.program_id(0)), tl.load(bounds + tl.program_id(0) + 1)
    units = tl.program_id(1) * UNITS + tl.arange(0, UNITS)
    cell = tl.zeros([UNITS], tl.float32)
    for step in range(end - first):
        t = end - 1 - step if REVERSE else first + step
        z, f, o = _gates(gates, t, units, size)
        if KEEP:
            tl.store(before + t * size + units, cell, units < size)
        cell = z + f * (cell - z)
        tl.store(states + t * size + units, o * cell, units < size)


@triton.jit
def pool_backward_kernel(
    gates: tl.tensor,
    bounds: tl.tensor,
    before: tl.tensor,
    d_states: tl.tensor,
    d_gates: tl.tensor,
    size: int,
    REVERSE: tl.constexpr,
    UNITS: tl.constexpr,
) -> None:
    first, end = tl.load(bounds + tl.program_id(0)), tl.load(bounds + tl.program_id(0) + 1)
    units = tl.program_id(1) * UNITS + tl.arange(0, UNITS)
    inside = units < size
    carried = tl.zeros([UNITS], tl.float32)
    for step in range(end - first):
        t = first + step if REVERSE else end - 1 - step
        z, f, o = _gates(gates, t, units, size)
        previous = tl.load(before + t * size + units, inside, 0.0)
        d_state = tl.load(d_states + t * size + units, inside, 0.0)
        d_cell = carried + d_state * o
        row = d_gates + t * 3 * size + units
        tl.store(row, d_cell * (1 - f) * (1 - z * z), inside)
        tl.store(row + size, d_cell * (previous - z) * f * (1 - f), inside)
        tl.store(row + 2 * size, d_state * (z + f * (previous - z)) * o * (1 - o), inside)
        carried = d_cell * f


@triton.jit
def sweep_kernel(
    emissions: tl.tensor,
    bounds: tl.tensor,
    transitions: tl.tensor,
    sums: tl.tensor,
    tags: int,
    REVERSE: tl.constexpr,
    BEST: tl.constexpr,
    TAGS: tl.constexpr,
) -> None:
    first, end = tl.load(bounds + tl.program_id(0)), tl.load(bounds + tl.program_id(0) + 1)
    tag = tl.arange(0, TAGS)
    real = tag < tags
    cells = transitions + tag[:, None] * (tags + 1) + tag[None, :]
    moves = tl.load(cells, real[:, None] & real[None, :], -1e30)
    reach = tl.load(transitions + tags * (tags + 1) + tag, real, -1e30)
    for step in range(end - first):
        t = end - 1 - step if REVERSE else first + step
        tl.store(sums + t * tags + tag, reach, real)
        scores = (reach + tl.load(emissions + t * tags + tag, real, 0.0))[:, None] + moves
        reach = tl.max(scores, 0)
        if not BEST:
            reach += tl.log(tl.sum(tl.exp(scores - reach[None, :]), 0))


@triton.jit
def trace_kernel(
    best: tl.tensor,
    bounds: tl.tensor,
    transitions: tl.tensor,
    path: tl.tensor,
    tags: int,
    TAGS: tl.constexpr,
) -> None:
    first, end = tl.load(bounds + tl.program_id(0)), tl.load(bounds + tl.program_id(0) + 1)
    tag = tl.arange(0, TAGS)
    real = tag < tags
    following = tl.zeros([], tl.int32) + tags
    for step in range(end - first):
        t = end - 1 - step
        moves = tl.load(transitions + tag * (tags + 1) + following, real, -1e30)
        following = tl.argmax(tl.load(best + t * tags + tag, real, 0.0) + moves, 0)
        tl.store(path + t, following)


def pool(gates: Tensor, layout: Layout, reverse: bool, keep: bool) -> tuple[Tensor, Tensor]:
    """The states and, if `keep`, the cell as each character found it."""
    size = gates.shape[1] // 3
    states = gates.new_empty(len(gates), size, dtype=torch.float32)
    before = torch.empty_like(states) if keep else states
    with torch.cuda.device_of(gates):
        pool_kernel[layout.sentences, triton.cdiv(size, _UNITS)](
            gates, layout.bounds, states, before, size, reverse, keep, _UNITS, num_warps=2
        )
    return states, before


def pool_backward(
    gates: Tensor, before: Tensor, d_states: Tensor, layout: Layout, reverse: bool
) -> Tensor:
    size, d_gates = before.shape[1], torch.empty_like(gates)
    with torch.cuda.device_of(gates):
        pool_backward_kernel[layout.sentences, triton.cdiv(size, _UNITS)](
            gates, layout.bounds, before, d_states, d_gates, size, reverse, _UNITS, num_warps=2
        )
    return d_gates


def sweep(
    emissions: Tensor, layout: Layout, transitions: Tensor, reverse: bool, best: bool = False
) -> Tensor:
    emissions, tags = emissions.contiguous(), emissions.shape[1]
    moves = (transitions.T if reverse else transitions).contiguous()
    sums, width = torch.empty_like(emissions), triton.next_power_of_2(tags)
    with torch.cuda.device_of(emissions):
        sweep_kernel[(layout.sentences,)](
            emissions, layout.bounds, moves, sums, tags, reverse, best, width, num_warps=1
        )
    return sums


def viterbi(emissions: Tensor, layout: Layout, transitions: Tensor) -> Tensor:
    best = (sweep(emissions, layout, transitions, False, best=True) + emissions).contiguous()
    path, tags = best.new_empty(len(best), dtype=torch.int64), best.shape[1]
    with torch.cuda.device_of(best):
        trace_kernel[(layout.sentences,)](
            best, layout.bounds, transitions.contiguous(), path, tags,
            triton.next_power_of_2(tags), num_warps=1,
        )  # fmt: skip
    return path
