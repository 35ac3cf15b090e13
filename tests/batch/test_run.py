"""The command, through a real Beam pipeline."""

import json
import signal
import subprocess
import time

import psutil
import pytest

from tests.support import ENVIRONMENT, FIXTURES, ROOT, assert_one_line_error, command, run

NEWS = (ROOT / "corpus" / "news.txt").read_text("utf-8")


def test_the_readmes_command_writes_a_record_for_each_line(tmp_path, ner):
    (tmp_path / "empty.txt").touch()
    inputs = [*sorted(ROOT.glob("corpus/*.txt")), tmp_path / "empty.txt"]
    done = run("batch.run", "--input", *inputs, "--device", "cpu", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert len(list((tmp_path / "tagged").iterdir())) == len(inputs)
    records = []
    for path in inputs:
        docs = ner.pipe(path.read_text("utf-8").splitlines())
        expected = [{"line": number, **doc.as_dict()} for number, doc in enumerate(docs, 1)]
        written = (tmp_path / "tagged" / f"{path.name}.jsonl").read_text("utf-8")
        assert [json.loads(line) for line in written.splitlines()] == expected
        assert "\\u" not in written
        records += expected
    located = sum(span["label"] == "LOC" for record in records for span in record["spans"])
    for words in f"lines     {len(records)}\n", f"LOC {located},", "characters a second", "tagged":
        assert words in done.stdout


def test_a_record_keeps_its_first_form():
    stored = (FIXTURES / "tagged-1.jsonl").read_text("utf-8").splitlines()[0]
    text, model = json.loads(stored)["text"], FIXTURES / "model-1"
    written = run("model", "tag", text, "--model", model).stdout
    assert json.loads(written, parse_float=lambda _: 0) == json.loads(
        stored, parse_float=lambda _: 0
    )


def test_two_workers_write_the_same_bytes_as_one(tmp_path):
    (tmp_path / "a.txt").write_text(NEWS * 4000, "utf-8")
    for count in "1", "2":
        run("batch.run", "--input", "a.txt", "--output", count, "--workers", count, cwd=tmp_path)
    one, two = ((tmp_path / count / "a.txt.jsonl").read_bytes() for count in "12")
    assert one == two
    numbers = [json.loads(line)["line"] for line in one.splitlines()]
    assert numbers == list(range(1, 4000 * NEWS.count("\n") + 1))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["missing.txt"], ["missing.txt", "no such file"]),
        (["*.csv"], ["*.csv", "matches no file"]),
        (["good.txt", "gbk.txt"], ["gbk.txt, line 3", "--encoding"]),
        (["good.txt", "--encoding", "nope"], ["unknown encoding"]),
        (["good.txt", "--model", "nope"], ["unknown model", "msra"]),
        (["good.txt", "--device", "cuda:99"], ["cuda:99"]),
        (["good.txt", "--output", "gbk.txt"], ["gbk.txt", "check the path"]),
    ],
)
def test_bad_input_gives_one_line_and_no_output(tmp_path, arguments, words):
    (tmp_path / "good.txt").write_text(NEWS, "utf-8")
    (tmp_path / "gbk.txt").write_bytes("a\r\nb\r北京\n".encode("gbk"))
    assert_one_line_error(run("batch.run", "--input", *arguments, cwd=tmp_path), *words)
    assert not list(tmp_path.glob("tagged/*"))


@pytest.mark.parametrize("fault", ["interrupt", "kill the driver", "kill the worker"])
def test_a_stopped_job_leaves_no_partial_output_and_no_process(tmp_path, fault):
    (tmp_path / "a.txt").write_text(NEWS * 200_000, "utf-8")
    arguments = command("batch.run", "--input", "a.txt")
    with subprocess.Popen(arguments, cwd=tmp_path, env=ENVIRONMENT, stderr=subprocess.PIPE) as job:
        while not any(file.stat().st_size for file in tmp_path.glob("tagged/.parts-*/joined")):
            assert job.poll() is None
            time.sleep(0.05)
        children = psutil.Process(job.pid).children()
        worker = max(children, key=lambda child: child.memory_info().rss)
        assert not worker.net_connections()
        if fault == "kill the worker":
            worker.kill()
        else:
            job.send_signal(signal.SIGINT if fault == "interrupt" else signal.SIGKILL)
        errors = job.communicate(timeout=30)[1].decode()  # the pipe stays open while a child lives
    assert job.returncode != 0
    assert "Traceback" not in errors
    assert ("a worker died" in errors) == (fault == "kill the worker")
    assert not list(tmp_path.rglob("*.jsonl"))
