"""Which device to run on."""

import re

from model.errors import ZitagError


def resolve_device(name: str) -> str:
    """`auto` is CUDA where there is one, and the CPU elsewhere."""
    name = str(name).lower()
    if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", name):
        raise ZitagError(f"unknown device {name!r}; use auto, cpu, cuda or cuda:N")
    if name == "cpu":
        return name

    import torch

    if name == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    if (torch.device(name).index or 0) >= torch.cuda.device_count():
        raise ZitagError(f"device {name!r} isn't available to torch here; use device auto or cpu")
    return name
