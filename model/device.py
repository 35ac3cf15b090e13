"""Which device to run on."""

import ctypes
import os
import re
import sys

from model.errors import ZitagError


def resolve_device(name: str) -> str:
    """`auto` is CUDA where there is one, and the CPU elsewhere."""
    name = str(name).lower()
    if not re.fullmatch(r"auto|cpu|cuda(:\d+)?", name):
        raise ZitagError(f"unknown device {name!r}; use auto, cpu, cuda or cuda:N")
    if name == "cpu" or (name == "auto" and not _has_driver()):
        return "cpu"

    import torch

    if name == "auto":
        return "cuda" if torch.cuda.is_available() else "cpu"
    if (torch.device(name).index or 0) >= torch.cuda.device_count():
        raise ZitagError(f"device {name!r} isn't available to torch here; use device auto or cpu")
    return name


def _has_driver() -> bool:
    """Whether NVIDIA's or AMD's driver is installed. Importing torch to ask would take seconds."""
    if os.path.exists("/dev/kfd"):
        return True
    try:
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return False
    return True
