"""The kernels on tensors: numba's on the CPU, Triton's on a GPU, and else the torch twins."""

import importlib.util
import warnings
from functools import cache
from types import ModuleType
from typing import Any

import numpy as np
import torch
from torch import Tensor

from model.kernels import lattice, recurrence, reference
from model.kernels.layout import Layout


def _array(tensor: Tensor) -> np.ndarray:
    return tensor.detach().float().contiguous().numpy()


class _Pool(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, gates: Tensor, offsets: np.ndarray, reverse: bool) -> Tensor:
        array = _array(gates)
        states, before = recurrence.pool(array, offsets, reverse)
        context.saved = array, before, offsets, reverse
        return torch.from_numpy(states)

    @staticmethod
    def backward(context: Any, d_states: Tensor) -> tuple[Tensor, None, None]:
        gates, before, offsets, reverse = context.saved
        d_gates = recurrence.pool_backward(gates, before, _array(d_states), offsets, reverse)
        return torch.from_numpy(d_gates), None, None


class _LogPartition(torch.autograd.Function):
    @staticmethod
    def forward(
        context: Any, emissions: Tensor, offsets: np.ndarray, transitions: Tensor
    ) -> Tensor:
        log_z, *context.saved = lattice.log_partition(
            _array(emissions), offsets, _array(transitions)
        )
        return torch.tensor(log_z, dtype=torch.float32)

    @staticmethod
    def backward(context: Any, d_log_z: Tensor) -> tuple[Tensor, None, Tensor]:
        marginals, counts = map(torch.from_numpy, context.saved)
        return d_log_z * marginals, None, d_log_z * counts


def pool(gates: Tensor, layout: Layout, reverse: bool) -> Tensor:
    if gates.is_cpu:
        return _Pool.apply(gates, layout.offsets, reverse)
    return on_device(gates.device).pool(gates, layout, reverse)


def log_partition(emissions: Tensor, layout: Layout, transitions: Tensor) -> Tensor:
    if emissions.is_cpu:
        return _LogPartition.apply(emissions, layout.offsets, transitions)
    kernels = on_device(emissions.device, emissions.shape[1])
    return kernels.log_partition(emissions, layout, transitions)


@cache
def on_device(device: torch.device, tags: int = 0) -> ModuleType:
    """`gpu_ops` where Triton runs and a lattice of that many tags fits it, or else `reference`."""
    if device.type != "cuda" or not importlib.util.find_spec("triton"):
        return reference
    from model.kernels import gpu_ops

    if tags > gpu_ops.MAX_TAGS:
        return reference
    try:
        gpu_ops.pool(torch.zeros(1, 48, device=device), Layout(np.arange(2), device), False)
    except torch.OutOfMemoryError:
        raise
    except Exception as error:  # most often, no C compiler for Triton's launcher, or an old GPU
        warnings.warn(f"Triton can't run here, so slower torch code will: {error}", stacklevel=1)
        return reference
    return gpu_ops
