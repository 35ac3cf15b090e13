"""The models that a visitor may choose, by name and never by path."""

import threading
from pathlib import Path

from model import Tagger, load, shipped_models


class Models:
    def __init__(self, first: str, device: str) -> None:
        shipped = shipped_models()
        self.first = first if first in shipped else f"{Path(first).resolve().name} (yours)"
        self.names = shipped if first in shipped else [self.first, *shipped]
        self._device = device
        self._loaded = {self.first: load(first, device)}
        self._loaded[self.first]("北京")  # compiles the kernels before anyone waits for them
        self._lock = threading.Lock()

    def __getitem__(self, name: str) -> Tagger:
        """Loads a model on first use."""
        if name not in self.names:
            raise KeyError(name)
        if name not in self._loaded:
            with self._lock:
                if name not in self._loaded:
                    self._loaded[name] = load(name, self._device)
        return self._loaded[name]
