import gzip
import io
import json
import random
import re
import tracemalloc

import pytest

from batch import lines
from batch.lines import Reject
from batch.records import Records
from batch.settings import BadInput, Settings, Tagging


def read(name, content, **settings):
    content = content.encode() if isinstance(content, str) else content
    return list(Records(io.BytesIO(content), name, Settings(Tagging(), **settings)))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
@pytest.mark.parametrize("name", ["a.txt", "a.TXT.GZ"])
def test_a_line_ends_at_lf_crlf_or_cr_and_nowhere_else(encoding, name):
    parts = ["北", "😀", "a", "\u2028", "\x85", "\ufeff", "\n", "\r", "\r\n"]
    text = "北" + "".join(random.Random(0).choices(parts, k=20_000)) + "京"
    content = (gzip.compress if name.endswith("GZ") else bytes)(text.encode(encoding))
    found = [record[:2] for record in read(name, content, encoding=encoding)]
    assert found == list(enumerate(re.split("\r\n|\r|\n", text), 1))


def test_bad_bytes_reject_their_own_line_and_are_kept():
    good, bad, after = read("a.txt", b"a\r\nb\xb1\xb1\rc")
    assert (good[:2], after[:2]) == ((1, "a"), (3, "c"))
    assert (bad.line, bad.content) == (2, r"b\xb1\xb1")
    assert "--encoding" in bad.reason


@pytest.mark.parametrize("end", ["\n", "\r", "\r\n"])
def test_lines_around_the_limit_keep_their_numbers(monkeypatch, end):
    monkeypatch.setattr(lines, "MAX_LINE", 10)
    found = read("a.txt", "".join("x" * length + end for length in range(40)))
    assert [record[0] for record in found] == list(range(1, 41))
    assert [isinstance(record, Reject) for record in found] == [n > 10 for n in range(40)]


def test_a_line_past_the_limit_is_never_held_in_memory():
    content = gzip.compress(b"x" * 100_000_000 + b"\nend", 1)
    tracemalloc.start()
    long, last = read("a.txt.gz", content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ("over 2,000,000" in long.reason, last[:2]) == (True, (2, "end"))
    assert peak < 20_000_000


def test_a_cut_archive_is_an_error():
    with pytest.raises(BadInput, match=r"a\.txt\.gz, line .*cut short"):
        read("a.txt.gz", gzip.compress(b"line\n" * 9999)[:-5])


def test_json_fields_are_carried_as_written():
    line = r'{"n": 0.12345678901234567890123, "Body" : "北京", "a\"": {"b": [1e400, "}"]} }'
    assert read("a.jsonl", f"\n{line}\n", field="body") == [
        (2, "北京", [("n", "0.12345678901234567890123"), ('a"', '{"b": [1e400, "}"]}')])
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (
            '{"id": 1, "body": "x"}',
            "no field 'text'; name the text with --field, one of: 'id', 'body'",
        ),
        ('{"text": null}', "isn't a string"),
        ('{"text": "a"', "not JSON"),
        ("[" * 9999, "not JSON"),
        ("[1]", "not a JSON object"),
    ],
)
def test_a_bad_json_line_is_rejected_with_its_reason(line, reason):
    (reject,) = read("a.jsonl", line)
    assert reason in reject.reason
    assert reject.content == line


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'id,text\n7,"北,""京"""\n'),
        ("a.csv", '\ufeffA title\r\n\r\nid;Text\r\n;\r\n7;"北,""京"""\r\n'),
        ("a.csv", 'sep=,\ntext,id\n"北,""京""",7,,\n'),
        ("a.tsv", 'id\ttext\n7\t北,"京"'),
    ],
)
def test_tables_as_people_save_them(name, content):
    ((_, text, fields),) = read(name, content)
    assert (text, fields) == ('北,"京"', [("id", '"7"')])


def test_a_stray_quote_costs_one_row_and_a_cell_may_span_lines():
    rows = '1,"open\n2,b\n3,"two\r\nlines"\n4\n5,e'
    found = [
        (row[0], isinstance(row, Reject) or row[1]) for row in read("a.csv", f"id,text\n{rows}")
    ]
    assert found == [(2, True), (3, "b"), (4, "two\r\nlines"), (6, True), (7, "e")]
    _, text, fields = read("a.tsv", 'id\ttext\n1\t"Hi" he said\n')[0]
    assert (text, json.loads(fields[0][1])) == ('"Hi" he said', "1")


def test_a_missing_column_lists_those_there_are():
    with pytest.raises(BadInput, match=r"line 1: no field 'text'.*'id', '正文'"):
        read("a.csv", "id,正文\n1,北京\n")
