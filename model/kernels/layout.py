"""Where each sentence lies in a packed batch, in the forms that torch code needs."""

from functools import cached_property

import numpy as np
import torch
from torch import Tensor


class Layout:
    """Indices are worked out on the host, so that asking for one never waits for a GPU."""

    def __init__(self, offsets: np.ndarray, device: torch.device | str = "cpu") -> None:
        self.offsets = offsets
        self.device = device
        self._lengths = np.diff(offsets)
        self.sentences = len(self._lengths)
        self.longest = int(self._lengths.max())

    @cached_property
    def bounds(self) -> Tensor:
        return self._tensor(self.offsets)  # [B + 1]

    @cached_property
    def first(self) -> Tensor:
        return self.bounds[:-1]  # [B]

    @cached_property
    def last(self) -> Tensor:
        return self.bounds[1:] - 1  # [B]

    @cached_property
    def sentence(self) -> Tensor:
        return self._tensor(np.repeat(np.arange(self.sentences), self._lengths))  # [N]

    @cached_property
    def from_start(self) -> Tensor:
        return torch.arange(int(self.offsets[-1]), device=self.device) - self.first[self.sentence]

    @cached_property
    def from_end(self) -> Tensor:
        return (self.last - self.first)[self.sentence] - self.from_start

    def shift(self, x: Tensor, by: int) -> Tensor:
        """Row t becomes row t - by of its own sentence, or zeros where there is none."""
        inside = self.from_start >= by if by > 0 else self.from_end >= -by
        return x.roll(by, 0) * inside[:, None]

    def pad(self, x: Tensor, reverse: bool = False) -> Tensor:
        """[N, D] to [L, B, D]. Padding comes last, so it can't reach a recurrence's output."""
        padded = x.new_zeros(self.longest * self.sentences, *x.shape[1:])
        return padded.index_copy(0, self._cells(reverse), x).unflatten(0, (self.longest, -1))

    def unpad(self, padded: Tensor, reverse: bool = False) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self._cells(reverse))

    def _cells(self, reverse: bool) -> Tensor:
        return (self.from_end if reverse else self.from_start) * self.sentences + self.sentence

    def _tensor(self, array: np.ndarray) -> Tensor:
        return send(array, self.device)


def send(array: np.ndarray, device: torch.device | str) -> Tensor:
    """A copy from pinned memory joins the device's queue; any other would wait for it to empty."""
    tensor = torch.from_numpy(array)
    if torch.device(device).type == "cpu":
        return tensor
    return tensor.pin_memory().to(device, non_blocking=True)
