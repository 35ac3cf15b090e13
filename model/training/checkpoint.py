"""An unfinished run's state, in one safetensors file."""

import dataclasses
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch

from model.errors import ZitagError
from model.store import write_whole
from model.training.learner import Learner

FORMAT = 1
NAME = "checkpoint.safetensors"


@dataclass
class Progress:
    run: str  # a digest of the config and the sentences
    step: int = 0
    seconds: float = 0.0
    dev_f1: list[float] = field(default_factory=list)  # after each epoch


def save(folder: Path, learner: Learner, progress: Progress) -> None:
    tensors = dict(learner.state_dict())
    for optimiser, names in _optimisers(learner):
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"{names[index]}/{key}": torch.as_tensor(x) for key, x in state.items()}
    metadata = {"format": str(FORMAT), "progress": json.dumps(dataclasses.asdict(progress))}
    tensors = {name: x.to("cpu", copy=True).contiguous() for name, x in tensors.items()}
    write_whole(folder / NAME, safetensors.torch.save(tensors, metadata))


def restore(folder: Path, learner: Learner, run: str) -> Progress:
    path = folder / NAME
    try:
        with safetensors.safe_open(path, "pt") as file:
            metadata = file.metadata()
        tensors = safetensors.torch.load(path.read_bytes())
    except safetensors.SafetensorError as error:
        raise ZitagError(f"{path} is damaged ({error}); add --overwrite to start again") from None
    if int(metadata["format"]) > FORMAT:
        raise ZitagError(f"{path} has checkpoint format {metadata['format']}; upgrade zitag")
    progress = Progress(**json.loads(metadata["progress"]))
    if progress.run != run:
        raise ZitagError(
            f"{folder} holds an unfinished run with another config or other data; "
            "choose another --output, or add --overwrite to start again"
        )
    learner.load_state_dict({name: x for name, x in tensors.items() if "/" not in name})
    states: dict[str, dict[str, Any]] = {}
    for full_name, tensor in tensors.items():
        name, _, key = full_name.partition("/")
        if key:
            states.setdefault(name, {})[key] = tensor.item() if key == "step" else tensor
    for optimiser, names in _optimisers(learner):
        state = {index: states[name] for index, name in enumerate(names) if name in states}
        optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
    return progress


def _optimisers(learner: Learner) -> list[tuple[torch.optim.Optimizer, list[str]]]:
    """Each optimiser, with the names of its parameters in its own order."""
    names: dict[Any, str] = {parameter: name for name, parameter in learner.named_parameters()}
    return [(o, [names[p] for p in o.param_groups[0]["params"]]) for o in learner.optimisers]
