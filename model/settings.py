"""Dataclasses read from TOML or JSON, and the one that describes a network."""

import dataclasses
import difflib
import typing
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from model.errors import ZitagError

_Settings = TypeVar("_Settings")


@dataclass(frozen=True)
class NetworkConfig:
    encoder: Literal["bqrnn", "bilstm"] = "bqrnn"
    hidden: int = 64  # units in each direction
    windows: tuple[int, ...] = (2, 1)  # the convolution's width in each BQRNN layer
    attention: int = 16  # the width of u; 0 for no attention
    char_size: int = 128
    bigram_size: int = 32  # 0 for no bigrams
    match_size: int = 16  # of the gazetteer features; 0 for none
    dropout: float = 0.2

    def __post_init__(self) -> None:
        require(min(self.hidden, self.char_size) > 0, "hidden and char_size must be 1 or more")
        require(min(self.windows, default=0) > 0, "windows must list a width of 1 or more a layer")
        require(self.dropout < 1, "dropout must be below 1")


def require(condition: bool, message: str) -> None:
    if not condition:
        raise ZitagError(message)


def parse(kind: type[_Settings], table: Any, where: str = "") -> _Settings:
    """Builds the dataclass `kind`, refusing unknown keys, wrong types and negative numbers."""
    require(isinstance(table, dict), f"{where.rstrip('.')} must be a table")
    hints = typing.get_type_hints(kind)
    for key in table:
        nearest = difflib.get_close_matches(key, hints, n=1, cutoff=0)[0]
        require(key in hints, f"unknown key {where}{key}; did you mean {nearest}?")
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        optional = field.default is not field.default_factory  # both are MISSING if it has neither
        require(optional or field.name in table, f"the key {where}{field.name} is missing; add it")
    return kind(**{key: _value(hints[key], value, where + key) for key, value in table.items()})


def _value(hint: Any, value: Any, key: str) -> Any:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if dataclasses.is_dataclass(hint):
        return parse(typing.cast(type, hint), value, f"{key}.")
    if origin is Literal:
        require(value in arguments, f"{key} is {value!r}; use one of {', '.join(arguments)}")
        return value
    if origin is tuple:
        require(isinstance(value, list), f"{key} must be a list, in square brackets")
        return tuple(_value(arguments[0], item, key) for item in value)
    if origin is dict:
        require(isinstance(value, dict), f"{key} must be a table, in braces")
        return {name: _value(arguments[1], item, f"{key}.{name}") for name, item in value.items()}
    if hint is float and type(value) is int:
        value = float(value)
    require(type(value) is hint, f"{key} is {value!r}, but must be of type {hint.__name__}")
    require(hint not in (int, float) or value >= 0, f"{key} is {value}, but can't be negative")
    return value
