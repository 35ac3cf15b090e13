from pathlib import Path

import pytest

from batch.inputs import find_inputs
from model import ZitagError


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "a[1].txt", "a1.txt", "x/b.txt", "y/b.txt", "y/z/c", "y/.x", "y/d.part", "y/out/e":
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).touch()


def names(*patterns):
    return [file.name for file in find_inputs(patterns, "y/out")]


def test_a_name_that_exists_is_no_glob_and_no_two_inputs_share_an_output():
    assert names("a[1].txt", "*/b.txt", "./x/b.txt") == ["a[1].txt", "x/b.txt", "y/b.txt"]


def test_a_folder_keeps_its_shape_without_hidden_files_or_the_output():
    assert names("y/") == ["b.txt", "z/c"]
    assert names("x", "y") == ["x/b.txt", "y/b.txt", "z/c"]
    with pytest.raises(ZitagError, match="both the input and the output"):
        names("y/out")
