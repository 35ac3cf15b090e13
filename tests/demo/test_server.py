"""The public route, and what a visitor can't reach."""

import json
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import psutil
import pytest

from demo.models import MAX_TEXT
from tests.support import NEWS, ROOT, assert_one_line_error, run


def ask(server, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server[1], timeout=120)
    headers |= {"Content-Type": "application/json"}
    connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
    with connection.getresponse() as response:
        return response.status, response.read().decode()


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_docs_curl_example(server, ner):
    (example,) = re.findall(r"(?m)^curl .*", (ROOT / "docs/demo.md").read_text("utf-8"))
    answer = subprocess.check_output(example.replace("7860", str(server[1])), shell=True)
    assert json.loads(answer) == ner("我想去深圳市").as_dict()


def test_clients_at_once_each_get_their_own_answer(server, ner):
    texts = [NEWS[start : start + 30] for start in range(20)]
    with ThreadPoolExecutor(20) as pool:
        answers = pool.map(lambda x: ask(server, "/api/tag", {"text": x, "model": "ner"}), texts)
    assert [json.loads(body) for _, body in answers] == [doc.as_dict() for doc in ner.pipe(texts)]


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ({"text": "好" * (MAX_TEXT + 1)}, 413, "batch command"),
        ({"text": "好", "model": str(ROOT / "weights/msra")}, 400, "unknown model"),
        ({"text": "好", "dictionary": "README.md"}, 400, "dictionary"),
        ({"text": 5}, 400, "send JSON"),
        ({"text": "\ud83d"}, 400, "send JSON"),
    ],
)
def test_a_bad_request_gets_its_remedy(server, body, status, words):
    answer = ask(server, "/api/tag", body)
    assert answer[0] == status
    assert words in json.loads(answer[1])["error"]


def test_no_file_no_large_body_and_no_other_listener(server):
    for path in "file=README.md", f"file={ROOT}/README.md", "file=http://127.0.0.1/", "proxy=x":
        assert ask(server, f"/gradio_api/{path}")[0] == 404
    assert ask(server, "/gradio_api/upload", {"a": 1})[0] == 404
    for path in "/api/tag", "/gradio_api/run/predict":
        assert ask(server, path, "", **{"Content-Length": str(10**9)})[0] == 413
    assert json.loads(ask(server, "/gradio_api/info")[1])["named_endpoints"] == {}


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server[0].pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}


def test_a_port_in_use_is_a_clear_error(server):
    assert_one_line_error(run("demo", "--port", server[1]), str(server[1]), "--port")
