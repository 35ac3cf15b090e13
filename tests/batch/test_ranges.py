import itertools
import random
import re
from pathlib import Path

import pytest

from batch import ranges
from batch.inputs import find_inputs, name_outputs
from model import ZitagError


def plan(path, encoding="utf-8-sig"):
    return list(ranges.plan(path, encoding, itertools.repeat("")))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("size", [1, 7, 5000])
def test_ranges_hold_every_line_once_wherever_they_are_cut(tmp_path, monkeypatch, encoding, size):
    monkeypatch.setattr(ranges, "RANGE_SIZE", size)
    parts = ["北", "😀", "a", "\u2028", "\x85", "\ufeff", "\n", "\r", "\r\n"]
    text = "北" + "".join(random.Random(size).choices(parts, k=8000)) + "京"
    (tmp_path / "a").write_bytes(text.encode(encoding))
    lines = [
        line
        for where in plan(tmp_path / "a", encoding)
        for line in enumerate(ranges.read(where), where.first_line)
    ]
    assert lines == list(enumerate(re.split("\r\n|\r|\n", text), 1))


def test_a_line_past_the_limit_is_refused_and_one_at_it_is_not(tmp_path):
    (tmp_path / "a").write_text("a\n" + "b" * ranges.MAX_LINE + "\n")
    assert len(plan(tmp_path / "a")) == 1
    (tmp_path / "a").write_text("a\n" + "b" * (ranges.MAX_LINE + 1))
    with pytest.raises(ZitagError, match="line 2: over 5,000,000"):
        plan(tmp_path / "a")


def test_a_file_that_shrinks_during_a_job_is_noticed(tmp_path):
    (tmp_path / "a").write_text("one\ntwo\n")
    (where,) = plan(tmp_path / "a")
    (tmp_path / "a").write_text("one\n")
    with pytest.raises(ZitagError, match="changed"):
        ranges.read(where)


def test_a_name_that_exists_is_no_glob_and_no_two_inputs_share_an_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "a[1].txt", "a1.txt", "x/b.txt", "y/b.txt":
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()
    outputs = name_outputs(find_inputs(["a[1].txt", "*/b.txt", "./x/b.txt"]), Path("out"))
    assert [path.as_posix() for path in outputs] == [
        "out/a[1].txt.jsonl", "out/x/b.txt.jsonl", "out/y/b.txt.jsonl",
    ]  # fmt: skip
    with pytest.raises(ZitagError, match="both an input and an output"):
        name_outputs([Path("a"), Path("a.jsonl")], Path())
