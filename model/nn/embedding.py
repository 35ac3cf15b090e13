"""A character's vector: its own, and those of its bigram, its matches and its place in a word."""

import torch
from torch import Tensor, nn

from model.kernels.layout import send
from model.kernels.lookup import MATCH_BITS
from model.settings import NetworkConfig
from model.vocab import Features, Vocabulary


class Embedding(nn.Module):
    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.width = (
            config.char_size + config.bigram_size + config.match_size + config.position_size
        )
        self.chars = _table(len(vocabulary.chars) + 1, config.char_size)
        self.bigrams = _table(len(vocabulary.bigrams) // 2 + 1, config.bigram_size)
        self.matches = _table(MATCH_BITS, config.match_size)
        self.positions = _table(4, config.position_size)
        self._vocabulary = vocabulary

    def forward(self, features: Features, device: torch.device) -> Tensor:
        parts = []
        for table, ids in (self.chars, features.chars), (self.bigrams, features.bigrams):
            if table is not None:
                # A batch touches few bigrams, and updating them all would take a fifth of a step.
                rows = send(ids, device).long()
                parts.append(nn.functional.embedding(rows, table, sparse=table is self.bigrams))
        if self.matches is not None:
            packed = send(features.matches.view("int64"), device)
            bits = (packed[:, None] >> torch.arange(MATCH_BITS, device=device)) & 1
            parts.append(bits.to(self.matches.dtype) @ self.matches)
        if self.positions is not None:
            places = send(self._vocabulary.positions(features), device)
            parts.append(nn.functional.embedding(places, self.positions))
        return torch.cat(parts, dim=1)  # [N, width]


def _table(rows: int, size: int) -> nn.Parameter | None:
    return nn.Parameter(torch.empty(rows, size).uniform_(-0.25, 0.25)) if size else None
