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
    encoder: Literal["bqrnn", "bilstm", "lstm", "idcnn"] = "bqrnn"
    hidden: int = 64  # units in each direction
    windows: tuple[int, ...] = (2, 1)  # the convolution's width in each BQRNN layer
    attention: int = 16  # the width of u; 0 for no attention
    char_size: int = 128
    bigram_size: int = 32  # 0 for no bigrams
    match_size: int = 16  # of the gazetteer features; 0 for none
    dropout: float = 0.2
    lstm_layers: int = 1
    attention_reading: Literal["scaled", "literal", "context", "gate"] = "scaled"
    position_size: int = 0  # of a character's position in its word; 0 for none

    def __post_init__(self) -> None:
        require(min(self.hidden, self.char_size) > 0, "hidden and char_size must be 1 or more")
        require(min(self.windows, default=0) > 0, "windows must list a width of 1 or more a layer")
        require(self.lstm_layers > 0, "lstm_layers must be 1 or more")
        require(self.dropout < 1, "dropout must be below 1")

    @property
    def tunable(self) -> bool:
        """Whether the tuned CPU engine can run it."""
        scaled = self.attention_reading == "scaled" or not self.attention
        return self.encoder == "bqrnn" and scaled and not self.position_size


def require(condition: bool, message: str) -> None:
    if not condition:
        raise ZitagError(message)


def parse(
    kind: type[_Settings], table: Any, where: str = "", root: type | None = None
) -> _Settings:
    """Builds the dataclass `kind`, refusing unknown keys, wrong types and negative numbers."""
    require(isinstance(table, dict), f"{where.rstrip('.')} must be a table")
    hints = typing.get_type_hints(kind)
    for key in table:
        if key not in hints:
            # It may be misspelt, or be in the wrong table.
            anywhere = _keys(root or kind)
            close = difflib.get_close_matches(key.lower(), anywhere, n=1, cutoff=0.8)
            here = difflib.get_close_matches(key.lower(), hints, n=1, cutoff=0)
            nearest = anywhere[close[0]] if close and close[0] not in hints else here[0]
            raise ZitagError(f"unknown key {where}{key}; did you mean {nearest}?")
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        optional = field.default is not field.default_factory  # both are MISSING if it has neither
        require(optional or field.name in table, f"the key {where}{field.name} is missing; add it")
    return kind(
        **{
            key: _value(hints[key], value, where + key, root or kind)
            for key, value in table.items()
        }
    )


def _keys(kind: type) -> dict[str, str]:
    """The full name of each key in the tables of `kind`."""
    tables = typing.get_type_hints(kind).items()
    return {
        field.name: f"{name}.{field.name}"
        for name, table in tables
        if dataclasses.is_dataclass(table)
        for field in dataclasses.fields(table)
    }


def _value(hint: Any, value: Any, key: str, root: type) -> Any:
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if dataclasses.is_dataclass(hint):
        return parse(typing.cast(type, hint), value, f"{key}.", root)
    if origin is Literal:
        choice = {argument.lower(): argument for argument in arguments}.get(str(value).lower())
        require(bool(choice), f"{key} is {value!r}; use one of {', '.join(arguments)}")
        return choice
    if origin is tuple:
        require(isinstance(value, list), f"{key} must be a list, in square brackets")
        return tuple(_value(arguments[0], item, key, root) for item in value)
    if origin is dict:
        require(isinstance(value, dict), f"{key} must be a table, in braces")
        return {
            name: _value(arguments[1], item, f"{key}.{name}", root) for name, item in value.items()
        }
    if hint is float and type(value) is int:
        value = float(value)
    require(type(value) is hint, f"{key} is {value!r}, but must be of type {hint.__name__}")
    require(hint not in (int, float) or value >= 0, f"{key} is {value}, but can't be negative")
    return value
