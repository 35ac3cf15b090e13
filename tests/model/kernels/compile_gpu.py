"""Builds each Triton kernel for an H100, which needs no GPU. It can't share a process with the
interpreter."""

import itertools

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from model.kernels import gpu

CHOICES = {"UNITS": [64], "TAGS": [16, gpu.MAX_TAGS]}  # the other constants are switches
TYPES = {"bounds": "*i64", "path": "*i64", "size": "i32", "tags": "i32"}

for name in (name for name in dir(gpu) if name.endswith("_kernel")):
    kernel = getattr(gpu, name)
    constants = [argument for argument in kernel.arg_names if argument.isupper()]
    choices = (CHOICES.get(constant, [False, True]) for constant in constants)
    for gates, *values in itertools.product(["*fp16", "*bf16"], *choices):
        types = TYPES | {"gates": gates, "d_gates": gates} | dict.fromkeys(constants, "constexpr")
        signature = {argument: types.get(argument, "*fp32") for argument in kernel.arg_names}
        source = ASTSource(kernel, signature, dict(zip(constants, values, strict=True)))
        options = {"num_warps": 2 if "pool" in name else 1}
        assert triton.compile(source, GPUTarget("cuda", 90, 32), options).asm["cubin"]
    print(name)
