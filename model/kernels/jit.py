"""How every CPU kernel is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

_Function = TypeVar("_Function", bound=Callable[..., Any])


def jit(function: _Function) -> _Function:
    """Compiles on first use, caches on disk, and runs without the GIL.

    numba notices a change to a kernel's own file only. So after editing a function or a constant
    that kernels in other files use, delete the `__pycache__` folders.
    """
    compiled = numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function)
    return cast(_Function, compiled)


@cast(Callable[[Any], Callable[[], None]], intrinsic)
def use_wide_vectors(_: Any) -> Any:
    """Lets the calling kernel fill AVX-512's registers. On Intel's CPUs, LLVM would use half."""

    def compile_call(context: Any, builder: Any, *_: Any) -> Any:
        # llvmlite's own `add` takes only the attributes that have no value.
        set.add(builder.function.attributes, '"prefer-vector-width"="512"')
        return context.get_dummy_value()

    return numba.types.none(), compile_call
