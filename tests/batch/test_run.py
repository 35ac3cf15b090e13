"""The command, through a real Beam pipeline."""

import csv
import gzip
import json
import os
import shutil

import pytest

from model.data.formats import read_labelled
from tests.support import FIXTURES, NEWS, ROOT, assert_one_line_error, places, run


def batch(folder, *arguments):
    done = run("batch.run", *arguments, "--device", "cpu", cwd=folder)
    assert done.returncode == 0, done.stderr
    return done


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_the_readmes_command_writes_a_record_for_each_line(tmp_path, ner):
    (tmp_path / "empty.txt").touch()
    inputs = [*sorted(ROOT.glob("corpus/*.txt")), tmp_path / "empty.txt"]
    done = batch(tmp_path, "--input", *inputs, "--export-uncertain", "check.jsonl")
    assert len(list(tmp_path.glob("tagged/*.jsonl"))) == len(inputs)
    expected = []
    for path in inputs:
        docs = ner.pipe(path.read_text("utf-8").splitlines())
        wanted = [{"line": number, **doc.as_dict()} for number, doc in enumerate(docs, 1)]
        output = tmp_path / "tagged" / f"{path.name}.jsonl"
        assert records(output) == wanted
        assert b"\\u" not in output.read_bytes()
        expected += wanted
    spans = [span for record in expected for span in record["spans"]]
    located = sum(span["label"] == "LOC" for span in spans)
    for words in f"lines     {len(expected)}\n", f"LOC {located},", "characters a second", "tagged":
        assert words in done.stdout
    summary = json.loads((tmp_path / "tagged/summary.json").read_bytes())
    assert (summary["records"], summary["labels"]["LOC"]) == (len(expected), located)
    doubt = min(spans, key=lambda span: span["score"])
    text, found = read_labelled(tmp_path / "check.jsonl").examples[0]
    assert doubt["text"] in [text[start:end] for start, end, _ in found]
    assert doubt["text"] in (tmp_path / "tagged/report.html").read_text("utf-8")


def test_a_record_keeps_its_first_form():
    stored = (FIXTURES / "tagged-1.jsonl").read_text("utf-8").splitlines()[0]
    text, model = json.loads(stored)["text"], FIXTURES / "model-1"
    written = run("model", "tag", text, "--model", model).stdout
    assert json.loads(written, parse_float=lambda _: 0) == json.loads(
        stored, parse_float=lambda _: 0
    )


def test_records_in_are_records_out_plus_rejects(tmp_path):
    (tmp_path / "in").mkdir()
    rows = ['{"body": "去<b>北京\\ud83d", "text": 1.10, "id": 7}', "broken", '{"body": "青禾精机"}']
    (tmp_path / "in/a.jsonl.gz").write_bytes(gzip.compress("\n".join(rows).encode("gbk")))
    (tmp_path / "in/b.txt.gz").write_bytes(gzip.compress(b"text\n" * 99)[:-3])
    (tmp_path / "in/c.csv").write_text("body,id\n去上海,8\n", "gbk")
    (tmp_path / "terms").write_text("青禾精机,NEW\n", "utf-8")
    arguments = "--input in --field body --encoding gbk --on-error skip --dictionary terms --words"
    done = run("batch.run", *arguments.split(), cwd=tmp_path)
    assert done.returncode == 1
    assert "b.txt.gz, line" in done.stderr
    out = tmp_path / "tagged"
    assert not list(out.glob("b.*"))
    first, third = records(out / "a.jsonl.gz.jsonl")
    assert (first["text"], first["input_text"], first["id"]) == ("去<b>北京\ud83d", 1.1, 7)
    assert (third["line"], third["spans"][0]["label"]) == (3, "NEW")
    assert [word["text"] for word in third["words"]] == ["青禾精机"]
    (reject,) = records(out / "a.jsonl.gz.jsonl.rejects")
    assert (reject["line"], reject["content"]) == (2, "broken")
    assert records(out / "c.csv.jsonl")[0]["id"] == "8"
    summary = json.loads((out / "summary.json").read_bytes())
    assert (summary["records"], summary["rejects"], len(summary["failures"])) == (3, 1, 1)


def test_conll_reads_back_as_the_same_spans(tmp_path, ner):
    lines = [*NEWS.splitlines(), '# a = 1, "北京" 上海;\u3000O B 1']
    (tmp_path / "a.txt").write_text("\n".join(lines), "utf-8")
    batch(tmp_path, "--input", "a.txt", "--format", "conll", "--words")
    expected = [
        (doc.text.replace("\u3000", " "), places(doc)) for doc in ner.pipe(lines) if doc.text
    ]
    assert read_labelled(tmp_path / "tagged/a.txt.conll").examples == expected


def test_a_csv_suits_excel_and_holds_no_formula(tmp_path, ner):
    (tmp_path / "a.csv").write_text('=id,text\n@SUM(1),"=1+1,去北京"\n2,他在青禾\n', "utf-8")
    batch(tmp_path, "--input", "a.csv", "--format", "csv", "--min-score", "0.95")
    content = (tmp_path / "tagged/a.csv.csv").read_bytes().decode()
    assert content.startswith("\ufeffline,start,end,label,text,score,context,'=id\r\n")
    assert ner("他在青禾").spans[0].score < 0.95
    (row,) = list(csv.reader(content.splitlines()))[1:]
    assert row[:5] + row[6:] == ["2", "6", "8", "LOC", "北京", "'=1+1,去北京", "'@SUM(1)"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.txt"], ["missing.txt", "no such file"]),
        (["*.csv"], ["*.csv", "matches no file"]),
        (["gbk.txt"], ["gbk.txt, line 3", "--encoding"]),
        (["good.txt", "--encoding", "nope"], ["unknown encoding"]),
        (["good.txt", "--model", "nope"], ["unknown model", "msra"]),
        (["good.txt", "--device", "cuda:99"], ["cuda:99"]),
        (["good.txt", "--output", "gbk.txt"], ["gbk.txt", "check the path"]),
        (["good.txt", "--wrokers", "2"], ["--wrokers"]),
    ],
)
def test_bad_input_gives_one_line_and_no_output(tmp_path, arguments, words):
    (tmp_path / "good.txt").write_text(NEWS, "utf-8")
    (tmp_path / "gbk.txt").write_bytes("a\r\nb\r北京\n".encode("gbk"))
    assert_one_line_error(run("batch.run", "--input", *arguments, cwd=tmp_path), *words)
    assert not list(tmp_path.glob("tagged/*.jsonl"))


def test_a_job_stopped_by_the_first_release_goes_on(tmp_path):
    """The fixture has one finished output, and the part of another. Both have a planted label."""
    shutil.copytree(FIXTURES / "job-1", tmp_path, dirs_exist_ok=True)
    os.utime(tmp_path / "a.txt", (1, 1))  # git keeps no times
    batch(tmp_path, "--input", "a.txt", "b.txt", "--output", "out", "--model", FIXTURES / "model-1")
    for name in "a", "b":
        assert b'"KEPT"' in (tmp_path / f"out/{name}.txt.jsonl").read_bytes()
