"""The three uses on a real GPU."""

import importlib.util
import json

import pytest

from model import load, shipped_models
from model.kernels import ops, reference
from model.training.loop import train
from tests.support import ROOT, needs_gpu, places, run, toy_config

pytestmark = needs_gpu

NEWS = ROOT / "corpus" / "news.txt"
LINES = NEWS.read_text("utf-8").splitlines()


@pytest.fixture(params=["triton", "torch"])
def _kernels(request, monkeypatch):
    if request.param == "torch":
        monkeypatch.setattr(ops, "on_device", lambda *_: reference)


@pytest.mark.usefixtures("_kernels")
@pytest.mark.parametrize("name", shipped_models())
def test_auto_takes_the_gpu_and_finds_the_cpus_spans(name):
    tagger = load(name)
    assert tagger.device == "cuda"
    assert [*map(places, tagger.pipe(LINES))] == [*map(places, load(name, "cpu").pipe(LINES))]


@pytest.mark.usefixtures("_kernels")
def test_training_learns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert train(toy_config(tmp_path).read_text(), tmp_path / "out", "cuda") > 95


@pytest.mark.skipif(not importlib.util.find_spec("apache_beam"), reason="needs Beam")
def test_the_batch_job(tmp_path, ner):
    done = run("batch.run", "--input", NEWS, "--output", tmp_path, "--device", "cuda")
    assert done.returncode == 0, done.stderr
    records = map(json.loads, (tmp_path / "news.txt.jsonl").read_text("utf-8").splitlines())
    found = [[(s["start"], s["end"], s["label"]) for s in record["spans"]] for record in records]
    assert found == [*map(places, ner.pipe(LINES))]


@pytest.mark.skipif(not importlib.util.find_spec("gradio"), reason="needs Gradio")
def test_the_demo():
    from demo.app import build
    from demo.models import Models

    assert "<mark" in json.dumps(build(Models("ner", "cuda")).get_config_file(), default=str)
