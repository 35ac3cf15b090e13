"""From a labelled file to a model, with no config."""

import json

import numpy as np
import pytest
from gensim.models import KeyedVectors

from model import ZitagError, load, store
from model.cli import main
from model.data.formats import read_labelled
from model.training.vectors import read_vectors
from tests.support import FIXTURES, FOLDING, places, toy_columns, toy_config


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.txt").write_text(toy_columns(200, 1), "utf-8")


def train(*arguments):
    main(["train", "--output", "out", "--device", "cpu", *map(str, arguments)])
    return store.read(store.locate("out"))


def test_a_file_alone_is_split_trained_on_and_scored(capsys):
    model = train("--train", "mine.txt", "--split", "6:3:1", "--epochs", 3)
    assert "120 to train, 60 for dev, 20 for test" in capsys.readouterr().err
    assert model.scheme.name == "BIOES"
    assert min(model.card["dev_f1"]["all"], model.card["test_f1"]["all"]) > 90


def test_words_get_the_scheme_for_words(tmp_path):
    examples = read_labelled(tmp_path / "mine.txt").examples
    lines = (" ".join(text[a:b] for a, b, _ in spans) for text, spans in examples)
    (tmp_path / "words.txt").write_text("\n".join(lines), "utf-8")
    assert train("--train", "words.txt", "--epochs", 3).scheme.name == "BIES"
    assert [span.text for span in load("out")("刘军东山 西江").spans] == ["刘军", "东山", "西江"]


def test_fine_tuning_adds_a_label_and_keeps_the_old_ones(tmp_path):
    text = toy_columns(200, 1).replace("B-PER", "O").replace("I-PER", "O").replace("LOC", "loc")
    text = text.replace("喜\tO\n欢\tO", "热\tB-VERB\n爱\tI-VERB")
    (tmp_path / "mine.txt").write_text(text, "utf-8")
    model = train("--train", "mine.txt", "--from", FIXTURES / "model-1", "--epochs", 6)
    assert model.scheme.labels == ("LOC", "PER", "VERB")
    assert places(load("out")("听说刘军热爱东山")) == [(2, 4, "PER"), (4, 6, "VERB"), (6, 8, "LOC")]


def test_fine_tuning_starts_where_the_base_model_stands(tmp_path):
    (tmp_path / "mine.txt").write_text(toy_columns(50, 1) + "新\tB-AAA\n新\tI-AAA\n\n" * 9, "utf-8")
    (tmp_path / "still.toml").write_text("[training]\nlearning_rate = 0\nepochs = 1")
    tuned = train("still.toml", "--train", "mine.txt", "--from", FIXTURES / "model-1")
    assert "AAA" in tuned.scheme.labels
    text = "听说刘军喜欢东山"
    assert places(load("out")(text)) == places(load(FIXTURES / "model-1")(text))


def test_tagged_output_trains_the_next_model(tmp_path, capfdbinary):
    texts = [example.text for example in read_labelled(tmp_path / "mine.txt").examples]
    main(["tag", "--model", str(FIXTURES / "model-1"), "", *texts])
    (tmp_path / "tagged.jsonl").write_bytes(capfdbinary.readouterr().out)
    assert train("--train", "tagged.jsonl", "--epochs", 3).card["dev_f1"]["all"] > 90


def test_evaluate_lists_each_kind_of_error_and_compares(tmp_path, capsys):
    gold = [[0, 2, "LOC"], [2, 4, "PER"]], [[0, 1, "PER"], [4, 6, "LOC"]]
    rows = (json.dumps({"text": "刘军喜欢东山", "label": spans}) for spans in gold)
    (tmp_path / "gold").write_text("\n".join(rows))
    model = str(FIXTURES / "model-1")
    main(
        ["evaluate", "gold", "--model", model, "--against", model, "--known", "gold", "--json", "r"]
    )
    report = json.loads((tmp_path / "r").read_bytes())
    assert [(error["line"], error["kind"]) for error in report["errors"]] == [
        (1, "label"), (1, "missed"), (1, "spurious"), (2, "boundary"),
    ]  # fmt: skip
    assert report["scores"]["all"]["f1"] == 25
    assert report["against"]["low"] == report["against"]["high"] == report["unseen"]["share"] == 0
    assert "line 2: 刘/PER, found 刘军/PER" in capsys.readouterr().out


def test_evaluate_says_how_to_leave_out_a_label_that_the_file_lacks(tmp_path, capsys):
    (tmp_path / "gold").write_text(json.dumps({"text": "刘军喜欢东山", "label": [[0, 2, "PER"]]}))
    command = ["evaluate", "gold", "--model", str(FIXTURES / "model-1")]
    main(command)
    advice = next(line for line in capsys.readouterr().out.splitlines() if "has no LOC" in line)
    main([*command, *advice.partition(", add ")[2].split()])
    report = capsys.readouterr().out
    assert "spurious: 0" in report
    assert "has no" not in report


@pytest.fixture
def vectors():
    vectors = KeyedVectors(8)
    tokens = ["王", "臺", "东山", "山", "Ａ"]
    vectors.add_vectors(tokens, np.random.default_rng(0).normal(size=(5, 8)).astype(np.float32))
    return vectors


def test_vectors_read_alike_as_text_binary_and_glove(tmp_path, vectors):
    vectors.save_word2vec_format("a.vec")
    vectors.save_word2vec_format("a.bin", binary=True)
    vectors.save_word2vec_format("glove.txt", write_header=False)
    saved = (tmp_path / "glove.txt").read_text("utf-8").replace("\n", " \r\n\r\n")
    (tmp_path / "saved.txt").write_bytes(saved.encode("utf-8-sig"))
    expected = read_vectors("a.bin", 8, 1, FOLDING)
    assert list(expected) == ["王", "台", "山", "a"]
    for name in "a.vec", "glove.txt", "saved.txt":
        np.testing.assert_allclose(
            [*read_vectors(name, 8, 1, FOLDING).values()], [*expected.values()]
        )
    with pytest.raises(ZitagError, match="have 8 numbers, but the network takes 9"):
        read_vectors("a.vec", 9, 1, FOLDING)
    (tmp_path / "cut.txt").write_text(saved[:-20], "utf-8")
    with pytest.raises(ZitagError, match="line 9: expected a token and 8 numbers"):
        read_vectors("cut.txt", 8, 1, FOLDING)


def test_a_wider_network_starts_from_the_vectors_that_another_model_learned(tmp_path):
    with toy_config(tmp_path, epochs=1).open("a") as config:
        config.write('[vocabulary]\nchar_vectors = "first"\nbigram_vectors = "first"\n')
        config.write("freeze_vectors = true")
    source = (tmp_path / "toy.toml").read_text()
    (tmp_path / "first.toml").write_text(source.partition("[vocabulary]")[0])
    first = train("first.toml")
    (tmp_path / "out").rename("first")
    (tmp_path / "toy.toml").write_text(source.replace("hidden = ", "hidden = 1"))
    second = train("toy.toml")
    assert second.network.hidden > first.network.hidden
    for name in "embedding.chars", "embedding.bigrams":
        old = first.weights[name][1:].astype(np.float32)
        old -= old.mean(0)
        np.testing.assert_allclose(second.weights[name][1:], old * 0.4 / old.std(), atol=2e-3)
    with pytest.raises(ZitagError, match="ner: its vectors have 128 numbers, but the network"):
        read_vectors("ner", 8, 1, FOLDING)


@pytest.mark.parametrize("frozen", [True, False])
def test_frozen_vectors_stay_as_they_were(tmp_path, vectors, frozen):
    vectors.save_word2vec_format("a.vec")
    with toy_config(tmp_path, epochs=1).open("a") as config:
        config.write(f'[vocabulary]\nchar_vectors = "a.vec"\nfreeze_vectors = {json.dumps(frozen)}')
    model = train("toy.toml")
    row = model.weights["embedding.chars"][model.vocabulary.chars.index("王") + 1]
    assert np.allclose(row, read_vectors("a.vec", 8, 1, FOLDING)["王"], atol=1e-3) == frozen
