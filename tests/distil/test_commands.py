"""The recipe from end to end, with a tiny untrained BERT in place of the hub's."""

import shutil
from pathlib import Path

import pytest
import torch
import transformers

from distil import records, teach
from distil.__main__ import main
from distil.teacher import WEIGHTS, Teacher
from model.training import scoring
from tests.support import NEWS, toy_columns

TEACH = "teach train.conll --dev dev.conll --bert bert --layers 2 --frozen 1 --device cpu --output"
LABEL = "label raw.txt --teacher teacher --device cpu --output"


def distil(command):
    main(command.split())


@pytest.fixture(scope="module", autouse=True)
def folder(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("distil"))
        patch.setattr(teach, "_RATES", (5e-3, 2e-2))
        patch.setattr(teach, "_BATCH", 100)
        Path("train.conll").write_text(toy_columns(900, 1), "utf-8")
        Path("dev.conll").write_text(toy_columns(40, 2), "utf-8")
        texts = [example.text for example in records.read(Path("dev.conll"))]
        Path("raw.txt").write_text("\n".join(texts), "utf-8")
        tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(set(toy_columns(900, 1)))]
        transformers.BertTokenizer({t: i for i, t in enumerate(tokens)}).save_pretrained("bert")
        torch.manual_seed(0)
        shape = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
        config = transformers.BertConfig(vocab_size=len(tokens), num_hidden_layers=3, **shape)
        transformers.BertModel(config).save_pretrained("bert")
        distil(f"{TEACH} teacher")
        distil(f"{LABEL} taught.jsonl")
        yield


def test_the_teacher_learns_and_labels_by_character_offsets():
    gold, taught = records.read(Path("dev.conll")), records.read(Path("taught.jsonl"))
    assert [e.text for e in taught] == [e.text for e in gold]
    assert scoring.score((e.spans for e in gold), (e.spans for e in taught))["all"].f1 > 90
    teacher = Teacher.read(Path("teacher")).eval()
    text, spans = teacher.label(["  王明 去了 东州"])[0]
    assert [text[start:end] for start, end, _ in spans] == ["王明", "东州"]


def test_a_stopped_teacher_ends_as_an_unbroken_one(monkeypatch):
    loss, calls = Teacher.loss, []

    def stopping(teacher, examples):
        calls.append(1)
        if len(calls) == 6:
            raise KeyboardInterrupt
        return loss(teacher, examples)

    with monkeypatch.context() as patch:
        patch.setattr(teach, "_CHECKPOINT_SECONDS", 0)
        patch.setattr(Teacher, "loss", stopping)
        with pytest.raises(SystemExit):
            distil(f"{TEACH} resumed")
    with pytest.raises(SystemExit, match="other data or settings"):
        distil(f"{TEACH} resumed --frozen 0")
    distil(f"{TEACH} resumed")
    assert Path("resumed", WEIGHTS).read_bytes() == Path("teacher", WEIGHTS).read_bytes()


def test_labelling_goes_on_from_a_line_cut_short_and_spares_another_inputs_file():
    whole = Path("taught.jsonl").read_bytes()
    Path("cut.jsonl").write_bytes(whole[: len(whole) // 2])
    distil(f"{LABEL} cut.jsonl")
    texts = [[e.text for e in records.read(Path(x))] for x in ("cut.jsonl", "taught.jsonl")]
    assert texts[0] == texts[1]
    shutil.copy("dev.conll", "other.jsonl")
    with pytest.raises(SystemExit, match="line 1: is from another input"):
        distil(f"{LABEL} other.jsonl")
    assert Path("other.jsonl").read_bytes() == Path("dev.conll").read_bytes()


def test_choosing_keeps_to_its_budget_and_leaves_out_repeats_and_dev():
    Path("news.txt").write_text(NEWS * 2 + Path("raw.txt").read_text("utf-8"), "utf-8")
    distil("choose news.txt --exclude dev.conll --output all.txt")
    distil("choose news.txt --exclude dev.conll --output few.txt --characters 100")
    everything, few = (Path(x).read_text("utf-8").splitlines() for x in ("all.txt", "few.txt"))
    assert len(set(everything)) == len(everything) > len(few) > 0
    assert all(line in NEWS for line in everything)
    assert sum(map(len, few)) <= 100


def test_a_mix_has_times_and_everything_that_was_asked_for():
    distil("mix dev.conll --taught taught.jsonl --varied 30 --chat 50 --output mix.jsonl")
    mix = records.read(Path("mix.jsonl"))
    assert len(mix) == 40 + 40 + 30 + 50
    assert {e.text[a:b] for e in mix[:80] for a, b, x in e.spans if x == "TIME"} == {"昨天"}


def test_a_missing_teacher_is_one_line():
    with pytest.raises(SystemExit, match="nowhere holds no finished teacher"):
        distil("label raw.txt --teacher nowhere --output x.jsonl")
