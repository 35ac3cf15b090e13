"""The output layer: a CRF, and a softmax head trained beside it."""

import torch
import torchcrf
from torch import Tensor, nn

from model.kernels import ops
from model.kernels.layout import Layout
from model.scheme import FORBIDDEN, Scheme


class Head(nn.Module):
    """Emissions trained under a CRF aren't probabilities, so softmax has scores of its own."""

    legal: Tensor

    def __init__(self, width: int, scheme: Scheme) -> None:
        super().__init__()
        self.scores = nn.Linear(width, 2 * len(scheme.tags))
        self.crf = torchcrf.CRF(len(scheme.tags))
        self.register_buffer("legal", torch.tensor(scheme.legal), persistent=False)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The CRF's emissions and the softmax head's logits, both [N, T]."""
        emissions, logits = self.scores(states).float().chunk(2, dim=1)
        return emissions, logits

    def transitions(self) -> Tensor:
        """[T + 1, T + 1]; the last row is the start, the last column the end. Masked."""
        rows = torch.cat([self.crf.transitions, self.crf.start_transitions[None]])
        ends = nn.functional.pad(self.crf.end_transitions, (0, 1))
        return torch.where(self.legal, torch.cat([rows, ends[:, None]], dim=1), FORBIDDEN)

    def crf_loss(self, emissions: Tensor, tags: Tensor, layout: Layout) -> Tensor:
        """The negative log-likelihood of the tags, summed over the sentences."""
        transitions = self.transitions()
        edge = len(transitions) - 1
        previous = torch.where(layout.from_start > 0, tags.roll(1), edge)
        gold = (
            emissions.gather(1, tags[:, None]).sum()
            + transitions[previous, tags].sum()
            + transitions[tags[layout.last], edge].sum()
        )
        return ops.log_partition(emissions, layout, transitions) - gold

    def loss(self, states: Tensor, tags: Tensor, layout: Layout, kind: str = "both") -> Tensor:
        """Both heads learn. `kind` says which of them the encoder learns from: crf or softmax."""
        emissions, logits = self(states)
        if kind == "crf":
            logits = self(states.detach())[1]
        elif kind == "softmax":
            emissions = self(states.detach())[0]
        # Under softmax alone a boundary error counts at several characters, so it weighs less.
        softmax_loss = nn.functional.cross_entropy(logits, tags, reduction="sum")
        return self.crf_loss(emissions, tags, layout) + 0.5 * softmax_loss
