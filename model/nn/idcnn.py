"""The iterated dilated convolutional encoder (Strubell et al.)."""

import torch
from torch import Tensor, nn

from model.kernels.layout import Layout
from model.nn.encoder import Encoder
from model.settings import NetworkConfig

_DILATIONS = 1, 1, 2
_REPEATS = 4


class Convolution(nn.Linear):
    """Of width 3, reading zeros past the ends of a sentence."""

    def __init__(self, inputs: int, outputs: int, dilation: int) -> None:
        super().__init__(3 * inputs, outputs)
        self.dilation = dilation

    def forward(self, x: Tensor, layout: Layout) -> Tensor:  # type: ignore[override]
        before, after = layout.shift(x, self.dilation), layout.shift(x, -self.dilation)
        return super().forward(torch.cat([before, x, after], dim=1))


class IDCNN(Encoder):
    """One block of convolutions, applied four times with the same weights; all four are output."""

    def __init__(self, inputs: int, config: NetworkConfig) -> None:
        super().__init__()
        size = config.hidden
        self.width = _REPEATS * size
        self.first = Convolution(inputs, size, 1)
        block = [Convolution(size, size, dilation) for dilation in _DILATIONS]
        self.block = nn.ModuleList(block)
        # As in the paper, each starts near the identity, so twelve in a row still pass a gradient.
        for convolution in block:
            convolution.weight.detach().mul_(0.1)[:, size : 2 * size].add_(torch.eye(size))

    def forward(self, x: Tensor, layout: Layout) -> Tensor:
        x, outputs = self.first(x, layout), []
        for _ in range(_REPEATS):
            for convolution in self.block:
                x = convolution(x, layout).relu()
            outputs.append(x)
        return torch.cat(outputs, dim=1)
