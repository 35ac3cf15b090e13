"""Embedding, encoder, optional attention and output layer, put together."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor, nn

from model.kernels.layout import Layout
from model.nn.attention import Attention
from model.nn.bilstm import LSTM
from model.nn.bqrnn import BQRNN
from model.nn.crf import Head
from model.nn.dropout import Dropout
from model.nn.embedding import Embedding
from model.nn.encoder import Encoder
from model.nn.idcnn import IDCNN
from model.scheme import Scheme
from model.settings import NetworkConfig
from model.vocab import Features, Vocabulary

_ENCODERS: dict[str, Callable[[int, NetworkConfig], Encoder]] = {
    "bqrnn": BQRNN,
    "bilstm": LSTM,
    "lstm": LSTM,
    "idcnn": IDCNN,
}


class Network(nn.Module):
    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary, scheme: Scheme) -> None:
        super().__init__()
        self.embedding = Embedding(config, vocabulary)
        self.encoder = _ENCODERS[config.encoder](self.embedding.width, config)
        width = self.encoder.width
        self.attention = Attention(width, config) if config.attention else None
        self.head = Head(width, scheme)
        self.dropout = Dropout(config.dropout)

    def encode(self, features: Features) -> tuple[Tensor, Layout]:
        device = self.head.legal.device
        layout = Layout(features.offsets, device)
        return self.encoder(self.dropout(self.embedding(features, device)), layout), layout

    def forward(self, features: Features) -> tuple[Tensor, Layout]:
        """The states that an output layer reads, [N, width]."""
        states, layout = self.encode(features)
        if self.attention is not None:
            states = self.attention(states, layout)
        return self.dropout(states), layout

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as they are stored: half precision."""
        return {name: x.to("cpu", torch.float16).numpy() for name, x in self.state_dict().items()}

    def load_arrays(self, arrays: dict[str, np.ndarray]) -> None:
        self.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
