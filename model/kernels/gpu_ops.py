"""The Triton kernels with their gradients, under the names of their twins."""

from typing import Any

import torch
from torch import Tensor

from model.kernels import gpu
from model.kernels.gpu import MAX_TAGS, viterbi
from model.kernels.layout import Layout

__all__ = ["MAX_TAGS", "forward_backward", "log_partition", "pool", "viterbi"]


class _Pool(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, gates: Tensor, layout: Layout, reverse: bool) -> Tensor:
        states, before = gpu.pool(gates, layout, reverse, keep=True)
        context.save_for_backward(gates, before)
        context.order = layout, reverse
        return states

    @staticmethod
    def backward(context: Any, d_states: Tensor) -> tuple[Tensor, None, None]:
        gates, before = context.saved_tensors
        return gpu.pool_backward(gates, before, d_states.contiguous(), *context.order), None, None


class _LogPartition(torch.autograd.Function):
    """Its gradients are each tag's marginal probability, and each transition's expected count."""

    @staticmethod
    def forward(context: Any, emissions: Tensor, layout: Layout, transitions: Tensor) -> Tensor:
        before, after = forward_backward(emissions, layout, transitions)
        alpha = before + emissions.log_softmax(1)
        marginals = (alpha + after).softmax(1)
        pairs = alpha[:, :, None] + transitions[:-1, :-1] + (emissions + after).roll(-1, 0)[:, None]
        pairs = pairs.flatten(1).softmax(1) * (layout.from_end > 0)[:, None]  # [N, T T]
        counts = torch.zeros_like(transitions)
        counts[:-1, :-1] = pairs.sum(0).unflatten(0, (emissions.shape[1], -1))
        counts[-1, :-1] = marginals[layout.first].sum(0)
        counts[:-1, -1] = marginals[layout.last].sum(0)
        context.save_for_backward(marginals, counts)
        return (alpha + after)[layout.last].logsumexp(1).sum() + emissions.logsumexp(1).sum()

    @staticmethod
    def backward(context: Any, d_log_z: Tensor) -> tuple[Tensor, None, Tensor]:
        marginals, counts = context.saved_tensors
        return d_log_z * marginals, None, d_log_z * counts


def pool(gates: Tensor, layout: Layout, reverse: bool) -> Tensor:
    if gates.requires_grad:
        return _Pool.apply(gates.contiguous(), layout, reverse)
    return gpu.pool(gates.contiguous(), layout, reverse, keep=False)[0]


def log_partition(emissions: Tensor, layout: Layout, transitions: Tensor) -> Tensor:
    return _LogPartition.apply(emissions, layout, transitions)


def forward_backward(
    emissions: Tensor, layout: Layout, transitions: Tensor
) -> tuple[Tensor, Tensor]:
    emissions = emissions.log_softmax(1)
    return (
        gpu.sweep(emissions, layout, transitions, False),
        gpu.sweep(emissions, layout, transitions, True),
    )
