"""One bidirectional LSTM layer."""

import torch
from torch import Tensor, nn

from model.kernels.layout import Layout
from model.nn.encoder import Encoder
from model.settings import NetworkConfig


class BiLSTM(Encoder):
    """Two one-way LSTMs, the second on reversed sentences.

    That equals a bidirectional LSTM over a PackedSequence, but on a CPU it runs in oneDNN's fused
    kernel, which takes no PackedSequence.
    """

    def __init__(self, inputs: int, config: NetworkConfig) -> None:
        super().__init__()
        self.width = 2 * config.hidden
        self.directions = nn.ModuleList(nn.LSTM(inputs, config.hidden) for _ in range(2))

    def forward(self, x: Tensor, layout: Layout) -> Tensor:
        states = [
            layout.unpad(lstm(layout.pad(x, reverse))[0], reverse)
            for lstm, reverse in zip(self.directions, (False, True), strict=True)
        ]
        return torch.cat(states, dim=1)
