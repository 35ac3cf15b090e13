"""The paper's experiment from end to end, on a toy corpus and tiny networks."""

import gzip
import shutil
import sys
from functools import partial

from experiments import paper
from experiments.protocol import Settings
from tests.support import toy_columns


def test_it_chooses_tabulates_and_sweeps_and_then_needs_only_its_records(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "data" / "msra_ner"
    folder.mkdir(parents=True)
    for seed, name in enumerate(["train", "dev", "test"]):
        (folder / f"{name}.conll.gz").write_bytes(gzip.compress(toy_columns(40, seed).encode()))
    monkeypatch.setattr(paper, "SMALL", Settings(hidden=4, embedding=4, epochs=1, sentences=20))
    monkeypatch.setattr(paper, "Settings", partial(Settings, hidden=8, epochs=2))
    monkeypatch.setattr(paper, "CHOICES", {"reading": ["scaled", "gate"]})
    monkeypatch.setattr(paper, "SWEEP", {"hidden": [4, 8], "dropout": [0.2], "batch_size": [32]})
    monkeypatch.setattr(sys, "argv", ["paper", "--figures", ".", "--device", "cpu"])
    paper.main()
    first = capsys.readouterr().out
    assert all(claim in first for claim, *_ in paper.findings.CLAIMS)
    assert len(list(tmp_path.glob("sweep-*.png"))) == 2
    lab = paper.Lab()
    attended, control = map(lab.record, ["table/attention-bqrnn-crf", "control/no-attention"])
    assert attended["config"]["network"]["attention"]
    attended["config"]["network"]["attention"] = 0
    assert control["config"] == attended["config"]
    assert "test" not in control
    for lost in "runs", "data":
        shutil.rmtree(lost)
    paper.main()
    assert capsys.readouterr().out == first
