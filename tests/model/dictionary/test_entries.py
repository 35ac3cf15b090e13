import io

import pytest

from model import ZitagError
from model.dictionary.entries import ANY, WORD, read_entries

LABELS = "LOC", "ORG", "PER"


def read(text):
    return read_entries(io.StringIO(text), LABELS)


@pytest.mark.parametrize(
    ("line", "entry"),
    [
        ("青禾精机\tORG", ("青禾精机", "ORG")),
        (" 青禾精机 , org ,", ("青禾精机", "ORG")),
        ("青禾精机，ORG", ("青禾精机", "ORG")),
        ("青禾精机 org", ("青禾精机", "ORG")),
        ("阿司匹林 DRUG", ("阿司匹林", "DRUG")),
        ("阿司匹林,药品", ("阿司匹林", "药品")),
        ("青禾精机", ("青禾精机", ANY)),
        ("New York", ("New York", ANY)),
        ("New York 办事处\tORG", ("New York 办事处", "ORG")),
        ('"Qinghe, Inc.",ORG', ("Qinghe, Inc.", "ORG")),
        ("iPhone 15\t", ("iPhone 15", ANY)),
        ("林晓舟 3 nr", ("林晓舟", "PER")),
        ("林晓舟\t3\tnr", ("林晓舟", "PER")),
        ("云计算 5", ("云计算", WORD)),
        ("创新办 i", ("创新办", WORD)),
    ],
)
def test_a_line_as_people_write_it(line, entry):
    assert read(f"Term,Label\n# a comment\n\n,\n{line}\n") == [entry]


def test_files_and_mappings_come_in_order(tmp_path):
    (tmp_path / "a.txt").write_bytes("\ufeff甲\tPER\r\n".encode())
    entries = read_entries([tmp_path / "a.txt", {"乙": None, "丙": "loc"}], LABELS)
    assert entries == [("甲", "PER"), ("乙", ANY), ("丙", "LOC")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("甲\n青禾,ORG,LOC".encode(), "line 2: can't tell the term from its label"),
        (("甲\n" + "长" * 97).encode(), "line 2: a term must have 1 to 96"),
        (b"a\n,ORG", "line 2: a term must have"),
        ("a\n青禾".encode("gbk"), "line 2: not valid utf-8-sig; save it as UTF-8"),
    ],
)
def test_a_bad_line_is_named(tmp_path, content, message):
    (tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(ZitagError, match=f"a.txt, {message}"):
        read_entries(tmp_path / "a.txt", LABELS)
