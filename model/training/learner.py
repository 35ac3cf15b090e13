"""One step of learning: a network, an output layer for each corpus, and their optimiser."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from model.data.example import Example
from model.nn.crf import Head
from model.nn.network import Network
from model.scheme import Scheme
from model.settings import NetworkConfig
from model.store import Model
from model.text import encode
from model.training.config import TrainingConfig
from model.vocab import Features, Vocabulary

_WARM_UP = 0.02  # of the run
_MAX_NORM = 5.0


class Learner(nn.Module):
    def __init__(
        self,
        network: NetworkConfig,
        config: TrainingConfig,
        vocabulary: Vocabulary,
        schemes: Sequence[Scheme],
        device: str,
    ) -> None:
        super().__init__()
        torch.manual_seed(config.seed)
        self.network = Network(network, vocabulary, schemes[0])
        self.extra = nn.ModuleList(Head(self.network.encoder.width, s) for s in schemes[1:])
        self.to(device)
        bigrams = self.network.embedding.bigrams
        self._dense = [parameter for parameter in self.parameters() if parameter is not bigrams]
        self.optimisers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(self._dense, weight_decay=config.weight_decay, fused=True)
        ]
        if bigrams is not None:
            self.optimisers.append(torch.optim.SparseAdam([bigrams]))
        self._config, self._vocabulary, self._schemes = config, vocabulary, schemes
        self._shape = network
        self.device = torch.device(device)
        self._bfloat16 = config.precision == "bfloat16" or (
            config.precision == "auto" and has_bfloat16(self.device)
        )

    def learn(self, corpus: int, examples: Sequence[Example], step: int, steps: int) -> Tensor:
        """Returns the loss for a sentence. Its random numbers depend on the seed and step alone."""
        seed = self._config.seed * 1_000_003 + step
        (torch.default_generator if self.device.type == "cpu" else torch).manual_seed(seed)
        features = self._features(examples, np.random.default_rng(seed))
        tags = np.concatenate(
            [self._schemes[corpus].encode(e.spans, len(e.text)) for e in examples]
        )
        head = [self.network.head, *self.extra.children()][corpus]
        assert isinstance(head, Head)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._bfloat16):
            states, layout = self.network(features)
        loss = head.loss(
            states.float(), torch.from_numpy(tags).to(self.device), layout, self._config.loss
        )
        loss = loss / len(examples)
        self.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self._dense, _MAX_NORM)
        rate = min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = self._config.learning_rate * rate
            optimiser.step()
        return loss.detach()

    def model(self) -> Model:
        return Model(self._shape, self._schemes[0], self._vocabulary, self.network.arrays())

    def _features(self, examples: Sequence[Example], random: np.random.Generator) -> Features:
        offsets = np.cumsum([0, *(len(example.text) for example in examples)])
        features = self._vocabulary.features(encode("".join(e.text for e in examples)), offsets)
        # Hiding some tokens trains the vector for unknown ones, and teaches the use of context.
        hidden = random.random((2, offsets[-1])) < self._config.token_dropout
        features.chars[hidden[0]] = 0
        features.bigrams[hidden[0] | hidden[1] | np.roll(hidden[0], -1)] = 0
        return features


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()
