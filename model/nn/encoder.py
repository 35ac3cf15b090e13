"""What every encoder offers."""

from abc import ABC, abstractmethod

from torch import Tensor, nn

from model.kernels.layout import Layout


class Encoder(nn.Module, ABC):
    """Gives each character a state of `width` numbers that depends on its own sentence alone."""

    width: int

    @abstractmethod
    def forward(self, x: Tensor, layout: Layout) -> Tensor:
        """[N, D] to [N, width]."""
