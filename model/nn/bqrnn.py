"""The bidirectional quasi-recurrent encoder (Bradbury et al.; Wang, Li, Zhang and Pu)."""

import torch
from torch import Tensor, nn

from model.kernels import ops
from model.kernels.layout import Layout
from model.nn.dropout import Dropout
from model.nn.encoder import Encoder
from model.settings import NetworkConfig


class QRNN(nn.Linear):
    """One direction: a convolution over this character and those before it, then pooling."""

    def __init__(self, inputs: int, hidden: int, window: int, reverse: bool) -> None:
        super().__init__(window * inputs, 3 * hidden)
        self.window, self.reverse = window, reverse

    def forward(self, x: Tensor, layout: Layout) -> Tensor:  # type: ignore[override]
        earlier = [layout.shift(x, -by if self.reverse else by) for by in range(1, self.window)]
        gates = super().forward(torch.cat([x, *earlier], dim=1) if earlier else x)  # [N, 3H]
        return ops.pool(gates, layout, self.reverse)


class BQRNN(Encoder):
    """Each layer after the first adds to the states below it."""

    def __init__(self, inputs: int, config: NetworkConfig) -> None:
        super().__init__()
        self.width = 2 * config.hidden
        self.dropout = Dropout(config.dropout)
        self.layers = nn.ModuleList(
            nn.ModuleList(
                QRNN(self.width if depth else inputs, config.hidden, window, reverse)
                for reverse in (False, True)
            )
            for depth, window in enumerate(config.windows)
        )

    def forward(self, x: Tensor, layout: Layout) -> Tensor:
        for depth, directions in enumerate(self.layers):
            below = self.dropout(_as_for_products(x)) if depth else _as_for_products(x)
            states = torch.cat([qrnn(below, layout) for qrnn in directions.children()], dim=1)
            x = x + states if depth else states
        return x


def _as_for_products(x: Tensor) -> Tensor:
    """Autocast would round only after the shifts and joins, which would move twice the bytes."""
    device = x.device.type
    return x.to(torch.get_autocast_dtype(device)) if torch.is_autocast_enabled(device) else x
