"""Runs the torch network as it is written, and decodes on the CPU."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor

from model import pieces
from model.engines.base import Engine
from model.kernels.layout import Layout, send
from model.nn.network import Network
from model.store import Model


class TorchEngine(Engine):
    padded = 8192  # the most cells in a batch, were it padded

    def __init__(self, model: Model, device: str = "cpu") -> None:
        with torch.random.fork_rng(devices=[]):  # loading leaves the caller's random numbers alone
            self.network = Network(model.network, model.vocabulary, model.scheme)
        self.network.load_arrays(model.weights)
        self.network.eval().requires_grad_(False)
        super().__init__(model, self.network.head.transitions().numpy())
        self.network.to(device)
        self.device = torch.device(device)
        self.half = self.device.type == "cuda"  # the encoder's products; sums stay in float32
        self._penalties = torch.tensor(model.scheme.penalties, device=device)

    def emissions(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> np.ndarray:
        emissions = np.empty((len(codes), len(self.scheme.tags)), np.float32)
        with _one_thread():
            for rows, batch_offsets in self._batches(offsets):
                emissions[rows] = (
                    self._run(codes[rows], shapes[rows], batch_offsets, decoder)[0].cpu().numpy()
                )
        return emissions

    def attention(self, codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        assert self.network.attention is not None
        with _one_thread():
            encoded = self.network.encode(self.vocabulary.features(codes, offsets))
            return self.network.attention.alpha(*encoded).cpu().numpy()

    def _run(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> tuple[Tensor, Layout]:
        with torch.autocast(self.device.type, torch.float16, enabled=self.half):
            states, layout = self.network(self.vocabulary.features(codes, offsets))
        scores = self.network.head(states.float())[decoder == "softmax"]
        return scores + self._penalties[send(shapes, self.device).long()], layout

    def _batches(self, offsets: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The rows and offsets of batches of sentences of like length, the longest first."""
        lengths = np.diff(offsets)
        bounds = np.stack([offsets[:-1], offsets[1:]], axis=1)[np.argsort(-lengths, kind="stable")]
        positions = np.arange(offsets[-1], dtype=np.uint32)
        while len(bounds):
            count = max(1, self.padded // (bounds[0, 1] - bounds[0, 0]))
            yield pieces.pack(positions, bounds[:count])
            bounds = bounds[count:]


@contextmanager
def _one_thread() -> Iterator[None]:
    """A Tagger runs whole blocks side by side, which scales better than torch's threads do."""
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
