"""Chinese sequence tagging: `load` a model, and call it on text.

This is the whole public API. Each name is imported on first use, so `--help` answers at once.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from model.doc import Doc, Span
from model.errors import ZitagError
from model.render import spreadsheet

if TYPE_CHECKING:
    from model.explanation import Explanation
    from model.store import shipped_models
    from model.tagger import Tagger, load

__all__ = [
    "Doc",
    "Explanation",
    "Span",
    "Tagger",
    "ZitagError",
    "load",
    "shipped_models",
    "spreadsheet",
]

_HOMES = {
    "Explanation": "explanation",
    "Tagger": "tagger",
    "load": "tagger",
    "shipped_models": "store",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'model' has no attribute {name!r}")
    return getattr(import_module(f"model.{_HOMES[name]}"), name)
