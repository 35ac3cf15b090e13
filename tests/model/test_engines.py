"""The torch network is the definition, and the other engines are held to it."""

import numpy as np
import pytest
import torch

from model import ZitagError, shipped_models, store
from model.engines.gpu import GpuEngine
from model.engines.plain import TorchEngine
from model.engines.tuned import TunedEngine
from tests.support import NETWORKS, ROOT, SENTENCES, engine_input, random_model

NEWS = [line for f in sorted(ROOT.glob("corpus/*.txt")) for line in f.read_text("utf-8").split()]
SHIPPED = {name: store.read(store.locate(name)) for name in shipped_models()}


@pytest.mark.parametrize("decoder", ["crf", "softmax"])
@pytest.mark.parametrize("name", [name for name in NETWORKS if "bqrnn" in name])
def test_the_tuned_path_follows_torch_for_any_shape(name, decoder):
    model, batch = (
        random_model(name),
        engine_input([*SENTENCES, "去 北京😀"] * 200),
    )  # several tiles
    ours, theirs = (e(model).emissions(*batch, decoder) for e in (TunedEngine, TorchEngine))
    assert np.abs(ours - theirs).mean() < 0.03 * theirs[theirs > -1000].std()


@pytest.mark.parametrize("name", [n for n, m in SHIPPED.items() if m.network.tunable])
def test_the_tuned_path_follows_torch_on_shipped_models(name):
    tuned, plain, batch = (
        TunedEngine(SHIPPED[name]),
        TorchEngine(SHIPPED[name]),
        engine_input(NEWS, SHIPPED[name].scheme.name == "BIES"),
    )
    for decoder in "crf", "softmax":
        difference = tuned.emissions(*batch, decoder) - plain.emissions(*batch, decoder)
        assert np.abs(difference).mean() < 0.1
        assert np.abs(difference).max() < 1
    ours, theirs = tuned.find(*batch, "crf"), plain.find(*batch, "crf")
    assert ours.bounds.tolist() == theirs.bounds.tolist()
    assert ours.labels.tolist() == theirs.labels.tolist()
    np.testing.assert_allclose(ours.scores, theirs.scores, atol=0.06)


@pytest.mark.parametrize("name", ["attention-bqrnn", "wide-bqrnn"])
def test_attention_sums_to_one_and_follows_torch(name):
    codes, _, offsets = engine_input(SENTENCES)
    engines = TunedEngine, TorchEngine
    ours, theirs = (e(random_model(name)).attention(codes, offsets) for e in engines)
    np.testing.assert_allclose(np.add.reduceat(theirs, offsets[:-1]), 1, atol=1e-5)
    np.testing.assert_allclose(ours, theirs, atol=0.02)


def assert_same(ours, theirs):
    assert len(theirs.bounds)
    assert ours.bounds.tolist() == theirs.bounds.tolist()
    assert ours.labels.tolist() == theirs.labels.tolist()
    np.testing.assert_allclose(ours.scores, theirs.scores, atol=1e-4)


@pytest.mark.parametrize("decoder", ["crf", "softmax"])
@pytest.mark.parametrize("name", ["attention-bqrnn", "bilstm", "idcnn", "gate-attention"])
def test_the_gpu_engines_logic_on_cpu_tensors(name, decoder):
    model, batch = random_model(name), engine_input(SENTENCES + NEWS)
    engine = GpuEngine(model, "cpu")
    engine.padded = 100
    assert_same(engine.find(*batch, decoder), TorchEngine(model).find(*batch, decoder))


def test_a_batch_is_split_when_the_device_is_out_of_memory():
    model, batch = random_model(), engine_input(NEWS)
    engine, room = GpuEngine(model, "cpu"), [60]

    def allocate(_, inputs):
        if len(inputs[0].chars) > room[0]:
            raise torch.OutOfMemoryError

    engine.network.register_forward_pre_hook(allocate)
    assert_same(engine.find(*batch, "crf"), TorchEngine(model).find(*batch, "crf"))
    room[0] = 1
    with pytest.raises(ZitagError, match="out of memory"):
        engine.find(*batch, "crf")
