import gzip

import pytest

from model import ZitagError
from model.data.columns import read_columns

CLEAN = "李\tB-PER\n明\tI-PER\n在\tO\n\n沪\tB-LOC\n宁\tB-LOC\n"
EXPECTED = [("李明在", [(0, 2, "PER")]), ("沪宁", [(0, 1, "LOC"), (1, 2, "LOC")])]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\t", "  ").replace("\n\n", "\n \n\n").rstrip(),
        CLEAN.lower(),
        "-DOCSTART- O\n\n" + CLEAN,
        CLEAN.replace("I-", "E-").replace("B-LOC", "S-LOC"),
        CLEAN.replace("B-PER", "I-PER"),
    ],
)
def test_files_as_people_save_them_read_alike(tmp_path, text):
    (tmp_path / "a").write_bytes(text.encode())
    assert read_columns(tmp_path / "a") == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a", (CLEAN + "京\n").encode(), "a, line 7: expected a character"),
        ("a", CLEAN.encode() + "京\tO".encode("gbk"), "a, line 7: not valid.*--encoding"),
        ("a", b"\n", "holds no sentences"),
        ("a.gz", gzip.compress(CLEAN.encode(), mtime=0)[:-12], "a.gz: can't be read"),
    ],
)
def test_a_bad_file_names_its_line_and_remedy(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ZitagError, match=words):
        read_columns(tmp_path / name)
