"""LSTM encoders: bidirectional, or one-way as a baseline."""

import torch
from torch import Tensor, nn

from model.kernels.layout import Layout
from model.nn.dropout import Dropout
from model.nn.encoder import Encoder
from model.settings import NetworkConfig


class LSTM(Encoder):
    """A one-way LSTM for each direction, the second on reversed sentences.

    That equals a bidirectional LSTM over a PackedSequence, but on a CPU it runs in oneDNN's fused
    kernel, which takes no PackedSequence. Each layer after the first adds to the states below it.
    """

    def __init__(self, inputs: int, config: NetworkConfig) -> None:
        super().__init__()
        self._sides = 2 if config.encoder == "bilstm" else 1
        self.width = self._sides * config.hidden
        self.dropout = Dropout(config.dropout)
        self.directions = nn.ModuleList(
            nn.LSTM(self.width if depth else inputs, config.hidden)
            for depth in range(config.lstm_layers)
            for _ in range(self._sides)
        )

    def forward(self, x: Tensor, layout: Layout) -> Tensor:
        lstms = list(self.directions)
        for first in range(0, len(lstms), self._sides):
            below = self.dropout(x) if first else x
            sides = [
                layout.unpad(lstm(layout.pad(below, bool(side)))[0], bool(side))
                for side, lstm in enumerate(lstms[first : first + self._sides])
            ]
            x = x + torch.cat(sides, dim=1) if first else torch.cat(sides, dim=1)
        return x
