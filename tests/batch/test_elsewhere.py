"""A real Dask cluster, a store that isn't a disk, and the transform in a user's pipeline."""

import json
import re
import socket

import psutil
import pytest

from tests.support import NEWS, ROOT, run


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def tagged(ner, lines):
    return [{"line": n, **doc.as_dict()} for n, doc in enumerate(ner.pipe(lines), 1)]


def test_the_docs_cluster_gives_the_same_records_though_a_worker_is_killed(
    tmp_path, start, until, ner
):
    page = (ROOT / "docs/batch.md").read_text("utf-8").replace("8786", str(free_port()))
    *cluster, job = re.findall(r"(?m)^(?:dask|python -m) (.*127\.0\.0\.1.*?) ?&?$", page)
    servers = [start(*line.split(), module="dask") for line in cluster]
    assert len(servers) == 3
    (tmp_path / "corpus").mkdir()
    text = NEWS * (2_000_000 // len(NEWS))
    (tmp_path / "corpus/a.txt").write_text(text, "utf-8")
    job = start(*job.split()[1:])
    until(lambda: any(tmp_path.glob(f"tagged/.zitag/parts/*/{'?' * 32}")), job)
    for server in servers:
        listening = [c for c in psutil.Process(server.pid).net_connections() if not c.raddr]
        assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
    servers[-1].kill()
    errors = job.communicate(timeout=240)[1]
    assert job.returncode == 0, errors
    written = (tmp_path / "tagged/a.txt.jsonl").read_bytes().splitlines()
    same = [*map(json.loads, written)] == tagged(ner, text.splitlines())
    assert same


def test_inputs_and_outputs_on_s3(start, until, ner):
    pytest.importorskip("moto.server", reason="needs moto[server]")
    import boto3

    port = free_port()
    server = start("-H", "127.0.0.1", "-p", port, module="moto.server")
    until(psutil.Process(server.pid).net_connections, server)
    keys = {"endpoint_url": f"http://127.0.0.1:{port}", "region_name": "us-east-1"}
    store = boto3.client("s3", aws_access_key_id="a", aws_secret_access_key="b", **keys)
    store.create_bucket(Bucket="corpus")
    store.put_object(Bucket="corpus", Key="in/x/a.txt", Body=NEWS.encode())
    keys |= {"access_key_id": "a", "secret_access_key": "b"}
    flags = [f"--s3_{name}={value}" for name, value in keys.items()]
    for words in "a.txt.jsonl\n", "1 finished before":
        done = run("batch.run", "--input", "s3://corpus/in", "--output", "s3://corpus/out", *flags)
        assert words in done.stdout, done.stderr
    written = store.get_object(Bucket="corpus", Key="out/x/a.txt.jsonl")["Body"].read()
    assert [*map(json.loads, written.splitlines())] == tagged(ner, NEWS.splitlines())


def test_the_docs_pipeline_runs(capsys):
    (example,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/batch.md").read_text("utf-8"))
    exec(example, {})
    assert capsys.readouterr().out.splitlines() == ["a ['深圳市']", "b ['青禾精机']"]
