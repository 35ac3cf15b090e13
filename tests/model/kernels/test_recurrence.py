import numpy as np
import pytest
import torch

from model.kernels import ops, reference
from model.kernels.layout import Layout


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize("spread", [1, 30])
def test_pooling_and_its_gradient_match_the_twin(reverse, spread):
    torch.manual_seed(0)
    layout = Layout(np.cumsum([0, 7, 1, 300, 2]))
    gates = (spread * torch.randn(310, 3 * 19)).requires_grad_()
    ours, twin = ops.pool(gates, layout, reverse), reference.pool(gates, layout, reverse)
    torch.testing.assert_close(ours, twin, atol=1e-4, rtol=0)
    upstream = torch.randn_like(ours)
    gradients = [torch.autograd.grad(states, gates, upstream) for states in (ours, twin)]
    torch.testing.assert_close(*gradients, atol=3e-4, rtol=0)


def test_the_twin_follows_the_papers_equations():
    z, f, o = np.tanh([0.5, -1]), 1 / (1 + np.exp([-0.2, 0.3])), 1 / (1 + np.exp([-1, -2]))
    first = (1 - f[0]) * z[0]
    expected = o * [first, f[1] * first + (1 - f[1]) * z[1]]
    gates = torch.tensor([[0.5, 0.2, 1], [-1, -0.3, 2]])
    states = reference.pool(gates, Layout(np.array([0, 2])), False)
    np.testing.assert_allclose(states[:, 0], expected, atol=1e-6)
