"""Runs the torch network and its lattice on a GPU."""

from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor

from model import pieces
from model.engines.base import Found, spans_on
from model.engines.plain import TorchEngine
from model.errors import ZitagError
from model.kernels import ops, reference
from model.store import Model


class GpuEngine(TorchEngine):
    """Queues every batch before it reads any result.

    So the host extracts one batch's features while the device works on the batch before.
    """

    block = 1 << 19
    padded = 1 << 17

    def __init__(self, model: Model, device: str) -> None:
        super().__init__(model, device)
        self._moves = {name: torch.tensor(x, device=device) for name, x in self.transitions.items()}
        self._extends = torch.tensor(model.scheme.extends, device=device)

    def find(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> Found:
        queued = [
            part
            for rows, batch_offsets in self._batches(offsets)
            for part in self._queue(codes, shapes, rows, batch_offsets, decoder)
        ]
        path, links = np.empty(len(codes), np.int64), np.empty((len(codes), 3), np.float32)
        for rows, batch_path, batch_links in queued:
            path[rows], links[rows] = batch_path.cpu().numpy(), batch_links.cpu().numpy()
        bounds, labels = spans_on(path, offsets, self.scheme)
        return Found(bounds, labels, reference.span_scores(links, bounds))

    def _queue(
        self,
        codes: np.ndarray,
        shapes: np.ndarray,
        rows: np.ndarray,
        offsets: np.ndarray,
        decoder: str,
    ) -> Iterator[tuple[np.ndarray, Tensor, Tensor]]:
        """The batch's rows, path and links; in halves if the device hasn't the memory for it."""
        try:
            yield rows, *self._decode(codes[rows], shapes[rows], offsets, decoder)
            return
        except torch.OutOfMemoryError:
            pass  # leaving the handler frees the tensors that the traceback holds
        if len(offsets) == 2:
            raise ZitagError(f"{self.device} is out of memory; free some, or use device cpu")
        for half in np.array_split(np.stack([offsets[:-1], offsets[1:]], axis=1), 2):
            yield from self._queue(codes, shapes, *pieces.pack(rows, half), decoder)

    def _decode(
        self, codes: np.ndarray, shapes: np.ndarray, offsets: np.ndarray, decoder: str
    ) -> tuple[Tensor, Tensor]:
        emissions, layout = self._run(codes, shapes, offsets, decoder)
        moves = self._moves[decoder]
        kernels = ops.on_device(emissions.device, emissions.shape[1])
        path = kernels.viterbi(emissions, layout, moves)
        sums = kernels.forward_backward(emissions, layout, moves)
        return path, reference.links(emissions, layout, moves, self._extends, path, sums)
