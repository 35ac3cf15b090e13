"""Dropout that draws its mask cheaply."""

import torch
from torch import Tensor, nn


class Dropout(nn.Dropout):
    """On a CPU, torch's own draws cost more than a BQRNN layer. This cuts each draw into four."""

    def forward(self, x: Tensor) -> Tensor:
        if not (self.training and self.p and x.is_cpu):
            return super().forward(x)
        draws = torch.empty(x.numel() // 4 + 1, dtype=torch.int64).random_(-(2**63), None)
        noise = draws.view(torch.int16)[: x.numel()].view(x.shape).to(x.dtype)
        return x * noise.ge_(65536 * self.p - 32768).mul_(1 / (1 - self.p))
