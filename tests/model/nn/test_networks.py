"""What must hold for every network."""

import pytest
import torch

from model import Tagger, load, store
from model.nn.dropout import Dropout
from model.nn.network import Network
from tests.support import NETWORKS, SENTENCES, packed, random_model


@pytest.fixture(params=NETWORKS)
def model(request):
    return random_model(request.param)


@pytest.fixture
def network(model):
    network = Network(model.network, model.vocabulary, model.scheme)
    network.load_arrays(model.weights)
    return network.eval()


def test_alone_equals_batched(model, network):
    def states(texts):
        return network(model.vocabulary.features(*packed(texts)))[0]

    torch.testing.assert_close(states(SENTENCES), torch.cat([states([s]) for s in SENTENCES]))


def test_every_parameter_gets_a_gradient(model, network):
    states, layout = network.train()(model.vocabulary.features(*packed(SENTENCES)))
    tags = torch.tensor(model.scheme.encode([(3, 6, "LOC"), (7, 10, "PER")], len(states)))
    network.head.loss(states, tags, layout).backward()
    for name, parameter in network.named_parameters():
        gradient = parameter.grad.to_dense()
        assert gradient.isfinite().all(), name
        assert gradient.any(), name


def test_save_and_load_change_nothing(model, tmp_path):
    store.write(model, tmp_path)
    before, after = Tagger(model, "cpu"), load(tmp_path, "cpu")
    for text in SENTENCES:
        assert after(text) == before(text)
        assert after.explain(text)[0].softmax == before.explain(text)[0].softmax
    assert any(doc.spans for doc in after.pipe(SENTENCES))


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.2)(torch.ones(301, 333))
    assert float((dropped == 0).float().mean()) == pytest.approx(0.2, abs=0.005)
    assert float(dropped.mean()) == pytest.approx(1, abs=0.01)
