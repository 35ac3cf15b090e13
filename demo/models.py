"""The models that a visitor may choose, by name and never by path."""

import io
import threading
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from demo.words import Words
from model import Doc, Tagger, ZitagError, load, shipped_models

MAX_TEXT = 20_000  # characters, of a text or a dictionary


class Choice(NamedTuple):
    model: str
    threshold: float = 0  # per cent
    words: bool = False
    dictionary: str = ""
    strict: bool = False


class Models:
    def __init__(self, first: str, device: str) -> None:
        shipped = shipped_models()
        self.first = first if first in shipped else f"./{Path(first).resolve().name}"
        self.names = shipped if first in shipped else [self.first, *shipped]
        self._device = device
        self._loaded = {self.first: load(first, device)}
        self._lock = threading.Lock()
        self._guided = lru_cache(32)(self._with_dictionary)

    def __getitem__(self, name: str) -> Tagger:
        """Loads a model on first use."""
        if name not in self.names:
            raise ZitagError(f"unknown model; use {', '.join(self.names)}")
        if name not in self._loaded:
            with self._lock:
                if name not in self._loaded:
                    self._loaded[name] = load(name, self._device)
        return self._loaded[name]

    def tag(self, texts: Iterable[str], choice: Choice) -> Iterator[Doc]:
        tagger = self._guided(choice.model, choice.dictionary, choice.strict)
        for doc in tagger.pipe(texts, words=choice.words):
            doc.spans = [span for span in doc.spans if 100 * span.score >= choice.threshold]
            yield doc

    def dictionary_problem(self, choice: Choice, say: Words) -> str:
        """As HTML, or nothing."""
        if len(choice.dictionary) > MAX_TEXT:
            return say.note("dictionary_too_long", limit=MAX_TEXT)
        try:
            self._guided(choice.model, choice.dictionary, choice.strict)
        except ZitagError as error:
            return say.note("dictionary_bad", problem=error)
        return ""

    def _with_dictionary(self, name: str, dictionary: str, strict: bool) -> Tagger:
        """The text goes in as a stream, since a string would be taken for a path."""
        terms = io.StringIO(dictionary.encode(errors="replace").decode())
        return self[name].with_dictionary(terms, strict) if dictionary else self[name]
