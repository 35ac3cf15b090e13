"""Attention over a sentence against a learned context."""

import torch
from torch import Tensor, nn

from model.kernels.layout import Layout


class Attention(nn.Module):
    """u[t] = tanh(W h[t] + b), and α is the softmax of u[t]·M over the sentence.

    A state is weighted by n α[t] in a sentence of n characters. α[t] alone would shrink every
    state as the sentence grows, which ruins the tag scores.
    """

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, size)
        self.context = nn.Parameter(torch.randn(size) * 0.01)

    def forward(self, states: Tensor, layout: Layout) -> Tensor:
        scores = (self.project(states).float().tanh() * self.context).sum(1)  # [N]
        blank = scores.new_zeros(layout.sentences)
        top = blank.scatter_reduce(0, layout.sentence, scores.detach(), "amax", include_self=False)
        odds = (scores - top[layout.sentence]).exp()
        mean = blank.index_add(0, layout.sentence, odds) / (layout.last - layout.first + 1)
        return states * (odds / mean.index_select(0, layout.sentence))[:, None]
