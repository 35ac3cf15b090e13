"""Stops of every kind, and what the next run makes of them."""

import json
import resource
import signal

import psutil
import pytest

from batch.folder import Folder
from batch.inputs import Input
from batch.settings import BadInput, Settings, Tagging
from batch.storage import stamp
from tests.support import NEWS, assert_one_line_error, run


def parts(folder):
    return {path for path in folder.glob("tagged/.zitag/parts/*/*") if len(path.name) == 32}


def test_after_each_kind_of_stop_the_same_command_ends_with_the_same_bytes(
    tmp_path, start, until, ner
):
    copies = 7_000_000 // len(NEWS)
    (tmp_path / "a.txt").write_text(NEWS * copies, "utf-8")
    arguments = "--input", "a.txt", "--workers", "2", "--device", "cpu"
    made = {}
    for fault in "interrupt", "kill the driver", "kill a worker":
        job = start(*arguments)
        until(lambda: len(parts(tmp_path)) > len(made), job)  # noqa: B023
        family = psutil.Process(job.pid).children()
        assert not any(p.net_connections() for p in [psutil.Process(job.pid), *family])
        if fault == "kill a worker":
            max(family, key=lambda child: child.memory_info().rss).kill()
        else:
            job.send_signal(signal.SIGINT if fault == "interrupt" else signal.SIGKILL)
        errors = job.communicate(timeout=60)[1]  # the pipe stays open while a child lives
        assert job.returncode != 0
        assert "Traceback" not in errors
        assert ("a worker died" in errors) == (fault == "kill a worker")
        assert not list(tmp_path.glob("tagged/*.jsonl"))
        assert all(path.stat().st_mtime_ns == time for path, time in made.items())
        made = {path: path.stat().st_mtime_ns for path in parts(tmp_path)}
    assert run("batch.run", "--input", "a.txt", "--workers", "1", cwd=tmp_path).returncode == 0
    docs = [doc.as_dict() for doc in ner.pipe(NEWS.splitlines())] * copies
    rows = (json.dumps({"line": n, **doc}, ensure_ascii=False) for n, doc in enumerate(docs, 1))
    same = (tmp_path / "tagged/a.txt.jsonl").read_bytes() == ("\n".join(rows) + "\n").encode()
    assert same
    summary = json.loads((tmp_path / "tagged/summary.json").read_bytes())
    assert summary["this_run"]["characters"] < summary["characters"]
    assert not parts(tmp_path)


def test_a_full_disk_is_one_line_and_no_output(tmp_path):
    """A limit on the size of files fails a write midway, as a full disk does."""
    (tmp_path / "a.txt").write_text(NEWS * (200_000 // len(NEWS)), "utf-8")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (900_000, 900_000))

    done = run("batch.run", "--input", "a.txt", cwd=tmp_path, preexec_fn=limit)
    done.stderr = done.stderr.splitlines()[-1]  # a slow machine prints progress first
    assert_one_line_error(done, "disk", "run again")
    assert not list(tmp_path.glob("tagged/*.jsonl"))


def test_a_finished_output_is_left_alone_until_its_input_or_the_options_change(tmp_path):
    source, output = tmp_path / "a.txt", tmp_path / "tagged/a.txt.jsonl"

    def batch(*arguments):
        return run("batch.run", "--input", "a.txt", *arguments, cwd=tmp_path)

    source.write_text("去北京\n", "utf-8")
    batch()
    written = output.stat().st_mtime_ns
    assert "1 finished before" in batch().stdout
    assert_one_line_error(batch("--model", "seg"), "another model", "--overwrite")
    assert output.stat().st_mtime_ns == written
    source.write_text("去上海市\n", "utf-8")
    assert "has changed" in batch().stderr
    assert "上海市" in output.read_text("utf-8")
    batch("--model", "seg", "--overwrite")
    assert "WORD" in output.read_text("utf-8")


def test_skipping_bad_input_does_not_skip_past_another_model(tmp_path):
    arguments = "--input", "*.txt", "--on-error", "skip"
    (tmp_path / "a.txt").write_text("去北京\n", "utf-8")
    run("batch.run", *arguments, cwd=tmp_path)
    before = {file.name: file.read_bytes() for file in tmp_path.glob("tagged/[!.]*")}
    (tmp_path / "b.txt").write_text("去上海\n", "utf-8")
    result = run("batch.run", *arguments, "--model", "seg", cwd=tmp_path)
    assert_one_line_error(result, "another model")
    assert {file.name: file.read_bytes() for file in tmp_path.glob("tagged/[!.]*")} == before


def test_work_that_a_job_did_not_write_is_never_replaced(tmp_path):
    file, other = (Input(str(tmp_path / name), "a") for name in "ab")
    folder = Folder(str(tmp_path / "out"), Settings(Tagging()))
    (tmp_path / "a").touch()
    folder.finish(file, stamp(file.path), b"", [], ("", 0))
    (tmp_path / "out/a.jsonl").write_text("corrected")
    assert folder.finished(file, stamp(file.path))
    with pytest.raises(BadInput, match="has been edited"):
        folder.finished(file, (9, 9))
    with pytest.raises(BadInput, match="a file other than"):
        folder.finished(other, stamp(file.path))
    (tmp_path / "out/c.jsonl").touch()
    with pytest.raises(BadInput, match="no job made it"):
        folder.finished(Input("c", "c"), (0, 0))
    assert Folder(folder.root, Settings(Tagging(words=True))).parts != folder.parts
