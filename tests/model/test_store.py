import json
import shutil

import numpy as np
import pytest

from model import ZitagError, load, store
from model.paths import WEIGHTS
from tests.support import FIXTURES, NETWORKS, places, random_model


@pytest.mark.parametrize("name", ["model-1", "model-1-int8"])
def test_a_format_1_folder_still_tags_as_it_did(name):
    tagger = load(FIXTURES / name, "cpu")
    for line in (FIXTURES / "tagged-1.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        doc, spans = tagger(record["text"]), record["spans"]
        assert places(doc) == [(s["start"], s["end"], s["label"]) for s in spans]
        assert [s.score for s in doc.spans] == pytest.approx([s["score"] for s in spans], abs=0.02)


@pytest.mark.parametrize("network", NETWORKS)
def test_int8_moves_a_weight_by_under_one_step(network, tmp_path):
    model = random_model(network)
    model.weights["embedding.chars"][0] = 0
    store.write(model, tmp_path / "half")
    store.write(model, tmp_path / "int8", int8=True)
    half, int8 = ((tmp_path / f"{x}/weights.safetensors").stat().st_size for x in ("half", "int8"))
    assert int8 < half
    weights = store.read(tmp_path / "int8").weights
    assert weights.keys() == model.weights.keys()
    for name, array in model.weights.items():
        step = 0 if name.startswith("head.") else np.abs(array).max() / 127
        np.testing.assert_allclose(weights[name], array, rtol=0, atol=step, strict=True)


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FIXTURES / "model-1", tmp_path / "model")


@pytest.mark.parametrize("file", ["model.json", "vocabulary.json", "weights.safetensors"])
def test_a_cut_file_is_a_clear_error(folder, file):
    (folder / file).write_bytes((folder / file).read_bytes()[:50])
    with pytest.raises(ZitagError, match="damaged or incomplete"):
        load(folder)


def test_weights_from_another_model_are_a_clear_error(folder):
    shutil.copy(WEIGHTS / "msra" / "weights.safetensors", folder)
    with pytest.raises(ZitagError, match="damaged or incomplete"):
        load(folder)


def test_a_later_format_asks_for_an_upgrade(folder):
    (folder / "model.json").write_text('{"format": 99}')
    with pytest.raises(ZitagError, match="upgrade zitag"):
        load(folder)


def test_the_shipped_weights_keep_to_their_budget():
    assert sum(file.stat().st_size for file in WEIGHTS.rglob("*")) < 40e6
