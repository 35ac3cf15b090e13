"""Our ModelHandler for Beam's RunInference."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from apache_beam.ml.inference.base import ModelHandler

from model import Doc, Tagger, load

_load_once = cache(load)  # a runner may set a stage up many times in one process


class TaggerHandler(ModelHandler[list[str], list[Doc], Tagger]):
    """An element is a block of lines, since Beam spends more on an element than we do on a line."""

    def __init__(self, model: str, device: str) -> None:
        super().__init__(min_batch_size=1, max_batch_size=1)
        self._model, self._device = model, device

    def load_model(self) -> Tagger:
        return _load_once(self._model, self._device)

    def run_inference(
        self,
        batch: Sequence[list[str]],
        model: Tagger,
        inference_args: dict[str, Any] | None = None,
    ) -> list[list[Doc]]:
        return [list(model.pipe(lines)) for lines in batch]

    def get_num_bytes(self, batch: Sequence[list[str]]) -> int:
        """An estimate for Beam's metrics, which would otherwise pickle every block."""
        return 3 * sum(sum(map(len, lines)) for lines in batch)
