import pytest

from model import load, store
from tests.support import random_model


@pytest.fixture(scope="session")
def ner():
    return load("ner", device="cpu")


@pytest.fixture(scope="session")
def random_folder(tmp_path_factory):
    """An untrained model, whose softmax head breaks the scheme, with markup in a label."""
    folder = tmp_path_factory.mktemp("models") / "untrained"
    store.write(random_model(labels=("LOC", "<b>X")), folder)
    return folder
