"""Model folders: model.json, vocabulary.json and weights.safetensors (see docs/formats.md)."""

import dataclasses
import json
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from model.errors import ZitagError
from model.packing import packed, unpacked
from model.paths import WEIGHTS
from model.scheme import Scheme
from model.settings import NetworkConfig, parse
from model.text import Folding
from model.vocab import Vocabulary

FORMAT = 1

# Checked against model.json, since the kernels trust that they belong together.
_CONTENTS = "vocabulary.json", "weights.safetensors"


@dataclass(frozen=True)
class Model:
    """Everything in a model folder, with no torch in it."""

    network: NetworkConfig
    scheme: Scheme
    vocabulary: Vocabulary
    weights: dict[str, np.ndarray]
    card: dict[str, Any] = field(default_factory=dict)


def shipped_models() -> list[str]:
    """The names that `load` accepts, the default first."""
    names = [file.parent.name for file in WEIGHTS.glob("*/model.json")]
    return sorted(names, key=lambda name: (name != "ner", name))


def locate(model: str | os.PathLike[str]) -> Path:
    """A shipped name wins over a folder of that name, which `./name` or a Path still reaches."""
    if isinstance(model, str) and model in shipped_models():
        return WEIGHTS / model
    if not Path(model, "model.json").is_file():
        raise ZitagError(
            f"unknown model {str(model)!r}; "
            f"use {', '.join(shipped_models())}, or a folder that holds a model.json"
        )
    return Path(model)


def read(folder: Path) -> Model:
    try:
        head = json.loads((folder / "model.json").read_bytes())
        if head["format"] > FORMAT:
            raise ZitagError(
                f"{folder} has model format {head['format']}; upgrade zitag to open it"
            )
        files = {name: (folder / name).read_bytes() for name in _CONTENTS}
        for name, content in files.items():
            if zlib.crc32(content) != head["crc32"][name]:
                raise ValueError(f"{name} isn't the one that model.json describes")
        tokens = json.loads(files["vocabulary.json"])
        return Model(
            parse(NetworkConfig, head["network"], f"{folder / 'model.json'}: network."),
            Scheme(head["scheme"], tuple(head["labels"])),
            Vocabulary(**tokens | {"folding": Folding(**tokens["folding"])}),
            unpacked(safetensors.numpy.load(files["weights.safetensors"])),
            head["card"],
        )
    except (OSError, ValueError, KeyError, TypeError, safetensors.SafetensorError) as error:
        raise ZitagError(
            f"{folder} is damaged or incomplete ({type(error).__name__}: {error}); "
            "copy the whole model folder again"
        ) from None


def write(model: Model, folder: Path, int8: bool = False) -> None:
    weights = packed(model.weights) if int8 else model.weights
    contents = _json(dataclasses.asdict(model.vocabulary)), safetensors.numpy.save(weights)
    files = dict(zip(_CONTENTS, contents, strict=True))
    head = {
        "format": FORMAT,
        "scheme": model.scheme.name,
        "labels": model.scheme.labels,
        "network": dataclasses.asdict(model.network),
        "crc32": {name: zlib.crc32(content) for name, content in files.items()},
        "card": model.card,
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in (files | {"model.json": _json(head)}).items():
        write_whole(folder / name, content)


def write_whole(path: Path, content: bytes) -> None:
    """A kill leaves the old file or the new one, never part of either."""
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def _json(value: Any) -> bytes:
    return (json.dumps(value, ensure_ascii=False, indent=2) + "\n").encode()
