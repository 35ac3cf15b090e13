"""Triton's kernels against their twins: on a GPU if there is one, and else in its interpreter."""

import os
import subprocess
import sys

import numpy as np
import pytest
import torch

from model.engines.gpu import GpuEngine
from model.engines.plain import TorchEngine
from model.kernels import ops, reference
from model.kernels.layout import Layout
from model.scheme import FORBIDDEN, Scheme
from tests.support import ENVIRONMENT, SENTENCES, engine_input, random_model

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
os.environ["TRITON_INTERPRET"] = str(int(DEVICE == "cpu"))
pytest.importorskip("triton", reason="needs Triton: pip install triton")

from model.kernels import gpu_ops  # noqa: E402

LAYOUT = Layout(np.cumsum([0, 7, 1, 30, 2]), DEVICE)


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


@pytest.mark.parametrize("reverse", [False, True])
@pytest.mark.parametrize(
    ("size", "dtype"), [(1, torch.float32), (70, torch.float32), (16, torch.half)]
)
def test_pooling_and_its_gradient(reverse, size, dtype):
    gates = (3 * torch.randn(40, 3 * size, device=DEVICE, dtype=dtype)).requires_grad_()
    ours, twin = (kernels.pool(gates, LAYOUT, reverse) for kernels in (gpu_ops, reference))
    torch.testing.assert_close(ours, twin)
    torch.testing.assert_close(gpu_ops.pool(gates.detach(), LAYOUT, reverse), twin)
    upstream = torch.randn_like(ours)
    torch.testing.assert_close(*(torch.autograd.grad(x, gates, upstream) for x in (ours, twin)))


@pytest.mark.parametrize("scheme", [Scheme("BIO", ("A",)), Scheme("BIOES", tuple("ABCD"))])
def test_viterbi_marginals_and_expected_counts(scheme):
    legal = torch.tensor(scheme.legal, device=DEVICE)
    transitions = torch.where(legal, torch.randn(legal.shape, device=DEVICE), FORBIDDEN)
    emissions = 3 * torch.randn(40, len(scheme.tags), device=DEVICE)

    def results(kernels):
        inputs = emissions.clone().requires_grad_(), transitions.clone().requires_grad_()
        log_z = kernels.log_partition(inputs[0], LAYOUT, inputs[1])
        return (
            kernels.viterbi(emissions, LAYOUT, transitions),
            kernels.forward_backward(emissions, LAYOUT, transitions),
            log_z,
            torch.autograd.grad(log_z, inputs),
        )

    torch.testing.assert_close(results(gpu_ops), results(reference), atol=2e-4, rtol=1e-5)


@pytest.mark.parametrize("decoder", ["crf", "softmax"])
def test_the_engine_decodes_through_them(monkeypatch, decoder):
    monkeypatch.setattr(ops, "on_device", lambda *_: gpu_ops)
    model, batch = random_model(scheme="BIO"), engine_input([*SENTENCES, "去 北京😀"])
    engine = GpuEngine(model, DEVICE)
    engine.half = False
    ours, theirs = engine.find(*batch, decoder), TorchEngine(model).find(*batch, decoder)
    assert ours.bounds.tolist() == theirs.bounds.tolist() != []
    np.testing.assert_allclose(ours.scores, theirs.scores, atol=2e-3)


def test_every_kernel_compiles_for_an_h100(tmp_path):
    environment = ENVIRONMENT | {"TRITON_INTERPRET": "0", "TRITON_CACHE_DIR": str(tmp_path)}
    script = [sys.executable, "-m", "tests.model.kernels.compile_gpu"]
    compiled = subprocess.check_output(script, env=environment, text=True).split()
    assert set(compiled) == {name for name in dir(gpu_ops.gpu) if name.endswith("_kernel")}
