"""Our ModelHandler for Beam's RunInference."""

import threading
import uuid
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from apache_beam.ml.inference.base import ModelHandler

from batch.settings import Tagging
from model import Doc, Tagger, ZitagError, load

_LOADING = threading.Lock()


class TaggerHandler(ModelHandler[list[str], list[Doc], Tagger]):
    """An element is a block of lines, since Beam spends more on an element than we do on a line."""

    def __init__(self, tagging: Tagging) -> None:
        super().__init__(min_batch_size=1, max_batch_size=1)
        self._tagging, self._key = tagging, uuid.uuid4().hex

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        """Copies are equal, so that a runner that sets a stage up many times loads it once."""
        return isinstance(other, TaggerHandler) and other._key == self._key

    def load_model(self) -> Tagger:
        with _LOADING:
            return self._load()

    @lru_cache(maxsize=4)  # noqa: B019
    def _load(self) -> Tagger:
        model, device, dictionary, strict, *_, fingerprint = self._tagging
        tagger = load(model, device, 1, dictionary, strict)
        if fingerprint and tagger.fingerprint() != fingerprint:
            raise ZitagError(
                f"a worker's model {model} or dictionary isn't the one that the job began with; "
                "give every worker the same files, and leave them alone while it runs"
            )
        return tagger

    def run_inference(
        self,
        batch: Sequence[list[str]],
        model: Tagger,
        inference_args: dict[str, Any] | None = None,
    ) -> list[list[Doc]]:
        blocks = [list(model.pipe(lines, words=self._tagging.words)) for lines in batch]
        if least := self._tagging.min_score:
            for doc in (doc for docs in blocks for doc in docs):
                doc.spans = [span for span in doc.spans if span.score >= least]
        return blocks

    def get_num_bytes(self, batch: Sequence[list[str]]) -> int:
        """An estimate for Beam's metrics, which would otherwise pickle every block."""
        return 3 * sum(sum(map(len, lines)) for lines in batch)
