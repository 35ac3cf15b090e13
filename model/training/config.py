"""A training run's settings, read from TOML. docs/training.md describes each key."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from model.data.files import DEFAULT_ENCODING, read_lines
from model.errors import ZitagError
from model.kernels.lookup import MAX_BIGRAMS
from model.settings import NetworkConfig, parse, require


@dataclass(frozen=True)
class ExtraCorpus:
    """Trains the encoder through an output layer of its own, so its conventions stay its own."""

    train: str
    labels: dict[str, str] = field(default_factory=dict)
    share: float = 1.0


@dataclass(frozen=True)
class DataConfig:
    train: str
    dev: str
    exclude: tuple[str, ...] = ()
    extra: tuple[ExtraCorpus, ...] = ()
    encoding: str = DEFAULT_ENCODING
    scheme: Literal["BIO", "BIOES"] = "BIOES"


@dataclass(frozen=True)
class VocabularyConfig:
    min_count: int = 2
    max_bigrams: int = 60_000
    fold_case: bool = True
    fold_digits: bool = True
    gazetteer: str = "gazetteer-1"
    char_vectors: str = ""
    bigram_vectors: str = ""

    def __post_init__(self) -> None:
        require(self.max_bigrams <= MAX_BIGRAMS, f"max_bigrams can be {MAX_BIGRAMS} at most")


@dataclass(frozen=True)
class TrainingConfig:
    seed: int = 1
    epochs: int = 10
    batch_size: int = 32
    learning_rate: float = 4e-3
    weight_decay: float = 0.01
    swap_rate: float = 0.2
    token_dropout: float = 0.05
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    checkpoint_seconds: float = 60.0

    def __post_init__(self) -> None:
        require(min(self.epochs, self.batch_size) > 0, "epochs and batch_size must be 1 or more")


@dataclass(frozen=True)
class Config:
    data: DataConfig
    vocabulary: VocabularyConfig = field(default_factory=VocabularyConfig)
    network: NetworkConfig = field(default_factory=NetworkConfig)
    training: TrainingConfig = field(default_factory=TrainingConfig)


def read_config(path: Path) -> tuple[Config, str]:
    """The settings, and the text that they came from."""
    source = "".join(f"{line}\n" for _, line in read_lines(path))
    try:
        return parse(Config, tomllib.loads(source)), source
    except tomllib.TOMLDecodeError as error:
        raise ZitagError(f"{path}: not valid TOML, so correct it: {error}") from None
    except ZitagError as error:
        raise ZitagError(f"{path}: {error}") from None
