"""The tagging step, for users' own pipelines."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import apache_beam as beam
from apache_beam.ml.inference.base import KeyedModelHandler, RunInference

from batch.handler import TaggerHandler
from batch.settings import Tagging
from model import Doc

_BLOCK = 1 << 16  # characters


class Tag(beam.PTransform):
    """Turns each text into a Doc, and each pair of a key and a text into the key and a Doc.

    The arguments are those of `model.load` and `Tagger.pipe`. Each worker loads the model once.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] = "ner",
        *,
        device: str = "auto",
        dictionary: Any = (),
        strict: bool = False,
        words: bool = False,
    ) -> None:
        super().__init__()
        single = isinstance(dictionary, Mapping | str | os.PathLike)
        sources = (dictionary,) if single else tuple(dictionary or ())
        name = model if isinstance(model, str) else os.path.abspath(model)
        self._handler = TaggerHandler(Tagging(name, device, sources, strict, words))

    def expand(self, texts: beam.PCollection) -> beam.PCollection:
        return (
            texts
            | "Blocks" >> beam.BatchElements(_BLOCK, _BLOCK, element_size_fn=_size)
            | "Texts" >> beam.Map(lambda block: (block, [*map(_text, block)]))
            | "Infer" >> RunInference(KeyedModelHandler(self._handler))
            | "Docs" >> beam.FlatMapTuple(_paired)
        )


def _text(element: Any) -> Any:
    return element if isinstance(element, str) else element[1]


def _size(element: Any) -> int:
    return len(_text(element)) + 8


def _paired(block: list[Any], docs: list[Doc]) -> Iterable[Any]:
    pairs = zip(block, docs, strict=True)
    return (doc if isinstance(element, str) else (element[0], doc) for element, doc in pairs)
