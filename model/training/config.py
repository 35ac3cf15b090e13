"""A training run's settings, read from TOML. docs/training.md describes each key."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import tomli_w

from model.data.files import DEFAULT_ENCODING, read_lines
from model.errors import ZitagError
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
    dev: str = ""
    split: tuple[float, ...] = (9, 1)
    limit: int = 0
    exclude: tuple[str, ...] = ()
    extra: tuple[ExtraCorpus, ...] = ()
    encoding: str = DEFAULT_ENCODING
    format: Literal["auto", "columns", "jsonl", "slashes", "words"] = "auto"
    scheme: Literal["auto", "BIO", "BIOES", "BIES"] = "auto"
    keep_labels: bool = True

    def __post_init__(self) -> None:
        usable = len(self.split) in (2, 3) and min(self.split[:2]) > 0 and sum(self.split) < 1e12
        require(usable, "split takes two or three shares, such as 9:1 or 6:3:1")


@dataclass(frozen=True)
class VocabularyConfig:
    min_count: int = 2
    max_bigrams: int = 60_000
    fold_case: bool = True
    fold_digits: bool = True
    gazetteer: str = "gazetteer-1"
    char_vectors: str = ""
    bigram_vectors: str = ""
    freeze_vectors: bool = False

    def __post_init__(self) -> None:
        require(self.max_bigrams <= 500_000, "max_bigrams can be 500,000 at most")


@dataclass(frozen=True)
class TrainingConfig:
    seed: int = 1
    start_from: str = ""
    epochs: int = 0  # 0, here and below, is by the size of the data
    batch_size: int = 0
    loss: Literal["both", "crf", "softmax"] = "both"
    learning_rate: float = 4e-3
    weight_decay: float = 0.01
    swap_rate: float = 0.2
    cut_rate: float = 0.0
    token_dropout: float = 0.05
    precision: Literal["auto", "float32", "bfloat16"] = "auto"
    checkpoint_seconds: float = 60.0


@dataclass
class Config:
    data: DataConfig
    vocabulary: VocabularyConfig = field(default_factory=VocabularyConfig)
    network: NetworkConfig = field(default_factory=NetworkConfig)
    training: TrainingConfig = field(default_factory=TrainingConfig)


def parse_config(source: str) -> Config:
    table = tomllib.loads(source)
    config = parse(Config, table)
    if config.training.start_from:
        fixed = {"fold_case", "fold_digits", "gazetteer"} & table.get("vocabulary", {}).keys()
        for key in [*fixed, *table.keys() & {"network"}]:
            raise ZitagError(f"{key} comes from the model to start from; remove it from the config")
    return config


def config_source(path: Path | None, changes: dict[str, dict[str, Any]] | None = None) -> str:
    """Checked TOML: the file's own text, or with the changes, a new one."""
    source = (
        "".join(f"{line}\n" for _, line in read_lines(path, remedy="save it as UTF-8"))
        if path
        else ""
    )
    where = f"{path}: " if path else ""
    try:
        table = tomllib.loads(source)
        for section, values in (changes or {}).items():
            if values and isinstance(table.setdefault(section, {}), dict):
                table[section] |= values
                source = tomli_w.dumps(table)
        parse_config(source)
    except tomllib.TOMLDecodeError as error:
        raise ZitagError(f"{where}not valid TOML, so correct it: {error}") from None
    except ZitagError as error:
        raise ZitagError(f"{where}{error}") from None
    return source
