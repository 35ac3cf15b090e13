"""How every CPU kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

_Function = TypeVar("_Function", bound=Callable[..., Any])


def jit(function: _Function) -> _Function:
    """Compiles on first use, caches on disk, and runs without the GIL.

    numba notices a change to a kernel's own file only. So after editing a function or a constant
    that kernels in other files use, delete the `__pycache__` folders.
    """
    compiled = numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function)
    return cast(_Function, compiled)
