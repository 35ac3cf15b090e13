import signal

from tests.support import assert_one_line_error, run


def test_a_watch_tags_each_file_once_and_only_when_it_is_written(tmp_path, start, until):
    inbox, out = tmp_path / "inbox", tmp_path / "tagged"
    inbox.mkdir()
    arguments = "--input", "inbox", "--watch", "--settle", "0.2"
    with (inbox / "a.txt").open("w", encoding="utf-8") as slow:
        print("去北京", file=slow, flush=True)
        (inbox / "b.txt").write_text("去上海\n", "utf-8")
        (inbox / "bad.txt").write_bytes(b"\xb1")
        job = start(*arguments)
        until((out / "b.txt.jsonl").exists, job)
        assert_one_line_error(run("batch.run", *arguments, cwd=tmp_path), "another job")
        assert not (out / "a.txt.jsonl").exists()
        print("去南京", file=slow)
    until((out / "a.txt.jsonl").exists, job)
    assert len((out / "a.txt.jsonl").read_bytes().splitlines()) == 2
    job.send_signal(signal.SIGKILL)
    assert job.communicate(timeout=60)[1].count("bad.txt, line 1") == 1
    before = {path: path.stat().st_mtime_ns for path in out.glob("*.jsonl")}
    (inbox / "c.txt").write_text("去杭州\n", "utf-8")
    job = start(*arguments)
    until((out / "c.txt.jsonl").exists, job)
    assert before == {path: path.stat().st_mtime_ns for path in before}
