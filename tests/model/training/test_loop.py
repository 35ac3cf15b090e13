import json
import shutil
import subprocess
import time

import pytest

from model import ZitagError, load
from model.training import checkpoint
from model.training.config import config_source, parse_config
from model.training.corpora import read_data
from model.training.embed import embed
from model.training.loop import train as train_by
from tests.support import ENVIRONMENT, FIXTURES, ROOT, command, places, toy_columns, toy_config


def train(config, output, device):
    return train_by(config_source(config), output, device)


def read_config(path):
    return parse_config(config_source(path))


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_run_learns_and_is_not_overwritten_unasked(tmp_path):
    config, output = toy_config(tmp_path), tmp_path / "out"
    f1 = train(config, output, "cpu")
    assert f1 > 95
    assert json.loads((output / "model.json").read_text())["card"]["dev_f1"]["all"] == round(f1, 2)
    assert places(load(output)("听说刘军喜欢东山")) == [(2, 4, "PER"), (6, 8, "LOC")]
    with pytest.raises(ZitagError, match="--overwrite"):
        train(config, output, "cpu")


def test_the_best_epoch_is_kept_and_not_the_last(tmp_path, monkeypatch):
    from model.training import scoring

    scores = ({scoring.ALL: scoring.Score(right, 10, 10)} for right in (5, 9, 7))
    monkeypatch.setattr(scoring, "evaluate", lambda *_: next(scores))
    monkeypatch.setattr(scoring, "decoders", lambda *_: {})
    assert train(toy_config(tmp_path), tmp_path / "out", "cpu") == 90
    assert json.loads((tmp_path / "out" / "model.json").read_text())["card"]["epoch"] == 2


def test_a_killed_run_resumes_to_the_same_weights(tmp_path, capsys):
    config = toy_config(tmp_path, checkpoint_seconds=0, learning_rate=0.002, epochs=3)
    arguments = command("model", "train", config, "--output", "killed", "--device", "cpu")
    with subprocess.Popen(arguments, env=ENVIRONMENT) as process:
        while process.poll() is None and not (tmp_path / "killed" / "model.json").exists():
            time.sleep(0.005)
        time.sleep(0.05)
        process.kill()
    for name in "killed", "whole":
        train(config, tmp_path / name, "cpu")
    assert "resuming from step" in capsys.readouterr().err
    assert json.loads((tmp_path / "whole" / "model.json").read_text())["card"]["epoch"] > 1
    killed, whole = (tmp_path / name / "weights.safetensors" for name in ("killed", "whole"))
    assert killed.read_bytes() == whole.read_bytes()


def test_a_format_1_checkpoint_resumes_unless_the_run_has_changed(tmp_path, capsys):
    output = shutil.copytree(FIXTURES / "checkpoint-1", tmp_path / "out")
    with pytest.raises(ZitagError, match="another config or other data"):
        train(toy_config(tmp_path, seed=7), output, "cpu")
    assert train(output / "config.toml", output, "cpu") > 95
    assert "resuming from step" in capsys.readouterr().err
    assert not (output / checkpoint.NAME).exists()


def test_dev_sentences_are_left_out_of_training(tmp_path, capsys):
    config = toy_config(tmp_path)
    (tmp_path / "train.conll").write_text(toy_columns(50, 1) + toy_columns(5, 2), "utf-8")
    data = read_data(read_config(config))
    assert not {e.text for e in data.corpora[0].examples} & {e.text for e in data.dev}
    first = toy_columns(50, 1).count("\n") + 1
    assert f"left out: 5, at line {first}, " in capsys.readouterr().err


def test_vectors_and_an_extra_corpus_feed_a_run(tmp_path, capsys):
    config = toy_config(tmp_path)
    (tmp_path / "extra.conll").write_text(toy_columns(50, 3).replace("LOC", "CITY"), "utf-8")
    (tmp_path / "raw.txt").write_text("王明 去了东山。\n" * 9, "utf-8")
    assert embed([tmp_path / "raw.txt"], tmp_path / "chars.vec", size=8) == 8
    with config.open("a") as stream:
        stream.write(
            '[vocabulary]\nchar_vectors = "chars.vec"\n[[data.extra]]\ntrain = "extra.conll"'
        )
    assert train(config, tmp_path / "out", "cpu") > 95
    assert "vectors cover" in capsys.readouterr().err
    assert load(tmp_path / "out").labels == ("LOC", "PER")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("epoch_count = 3", "unknown key training.epoch_count; did you mean epochs"),
        ("hidden = 3", "unknown key training.hidden; did you mean network.hidden"),
        ('seed = "one"', "training.seed is 'one', but must be of type int"),
        ("seed = ", "not valid TOML.*line 14"),
    ],
)
def test_a_bad_config_names_the_key(tmp_path, line, words):
    config = toy_config(tmp_path)
    config.write_text(config.read_text() + line + "\n")
    with pytest.raises(ZitagError, match=f"toy.toml: {words}"):
        read_config(config)


@pytest.mark.parametrize("path", sorted(ROOT.glob("weights/*/config.toml")), ids=str)
def test_a_shipped_config_describes_its_model(path):
    from model import store

    assert read_config(path).network == store.read(path.parent).network
