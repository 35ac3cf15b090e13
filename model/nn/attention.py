"""Attention over a sentence against a learned context."""

import torch
from torch import Tensor, nn

from model.kernels.layout import Layout
from model.settings import NetworkConfig


class Attention(nn.Module):
    """u[t] = tanh(W h[t] + b), and α is the softmax of u[t]·M over the sentence.

    How α then weights the states can be read in several ways. With n characters, and c = Σ α h:

    literal   α[t] h[t], which shrinks every state as the sentence grows
    scaled    n α[t] h[t]
    context   h[t] + c
    gate      h[t] · 2σ(G c)
    """

    def __init__(self, width: int, config: NetworkConfig) -> None:
        super().__init__()
        self.reading = config.attention_reading
        self.project = nn.Linear(width, config.attention)
        self.context = nn.Parameter(torch.randn(config.attention) * 0.01)
        self.gate = nn.Linear(width, width) if self.reading == "gate" else None

    def alpha(self, states: Tensor, layout: Layout) -> Tensor:
        sentence = layout.sentence
        scores = (self.project(states).float().tanh() * self.context).sum(1)  # [N]
        blank = scores.new_zeros(layout.sentences)
        top = blank.scatter_reduce(0, sentence, scores.detach(), "amax", include_self=False)
        odds = (scores - top[sentence]).exp()
        return odds / blank.index_add(0, sentence, odds).index_select(0, sentence)

    def forward(self, states: Tensor, layout: Layout) -> Tensor:
        sentence, alpha = layout.sentence, self.alpha(states, layout)
        if self.reading == "scaled":
            alpha = alpha * (layout.from_start + layout.from_end + 1)
        weighted = states * alpha[:, None]
        if self.reading in ("literal", "scaled"):
            return weighted
        blank = weighted.new_zeros(layout.sentences, states.shape[1])
        summary = blank.index_add(0, sentence, weighted)
        if self.gate is None:
            return states + summary.index_select(0, sentence)
        return states * (2 * self.gate(summary).sigmoid()).index_select(0, sentence)
