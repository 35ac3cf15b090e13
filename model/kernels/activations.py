"""Activations that vectorise, which libm's don't."""

import numpy as np

from model.kernels.jit import jit

_F = np.float32
_HALF = _F(0.5)


@jit
def tanh(x: np.float32) -> np.float32:
    """Lambert's continued fraction, cut at 17: within 1e-5."""
    x = min(max(x, _F(-6.29)), _F(6.29))
    s = x * x
    above = (((s + _F(990)) * s + _F(135135)) * s + _F(4729725)) * s + _F(34459425)
    below = (((_F(45) * s + _F(13860)) * s + _F(945945)) * s + _F(16216200)) * s + _F(34459425)
    return x * above / below


@jit
def sigmoid(x: np.float32) -> np.float32:
    return _HALF + _HALF * tanh(_HALF * x)
