import json
import shutil

import pytest

from model import ZitagError, load
from model.paths import WEIGHTS
from tests.support import FIXTURES, places


def test_a_format_1_folder_still_tags_as_it_did():
    tagger = load(FIXTURES / "model-1", "cpu")
    for line in (FIXTURES / "tagged-1.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        doc, spans = tagger(record["text"]), record["spans"]
        assert places(doc) == [(s["start"], s["end"], s["label"]) for s in spans]
        assert [s.score for s in doc.spans] == pytest.approx([s["score"] for s in spans], abs=0.02)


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
