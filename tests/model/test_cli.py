import json
import subprocess
import sys

import pytest

from tests.support import ENVIRONMENT, FIXTURES, assert_one_line_error, command, run, toy_columns


def found(output):
    return [[span["text"] for span in json.loads(line)["spans"]] for line in output.splitlines()]


def test_tag_reads_its_arguments():
    assert found(run("model", "tag", "去北京", "", "去上海").stdout) == [["北京"], [], ["上海"]]


def test_tag_reads_a_redirected_file_in_any_encoding(tmp_path):
    (tmp_path / "in").write_bytes("去北京\r\n\r去上海".encode("gb18030"))
    with (tmp_path / "in").open("rb") as stream:
        done = run("model", "tag", "--encoding", "gb18030", stdin=stream)
    assert found(done.stdout) == [["北京"], [], ["上海"]]


def test_tag_answers_each_line_of_a_pipe_as_it_comes():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command("model", "tag"), env=ENVIRONMENT, **pipes) as process:
        for place in "北京", "上海":
            process.stdin.write(f"去{place}\n".encode())
            process.stdin.flush()
            assert found(process.stdout.readline()) == [[place]]


def test_bad_bytes_name_the_line_and_the_flag():
    done = run("model", "tag", input=b"ok\n" + "北京".encode("gbk"))
    assert_one_line_error(done, "line 2", "--encoding")


def test_evaluate_prints_each_label(tmp_path):
    (tmp_path / "dev").write_text(toy_columns(20, 5), "utf-8")
    done = run("model", "evaluate", tmp_path / "dev", "--model", FIXTURES / "model-1")
    rows = [line.split() for line in done.stdout.splitlines()[1:4]]
    assert [(row[0], row[4]) for row in rows] == [("LOC", "20"), ("PER", "20"), ("all", "40")]
    assert float(rows[2][3]) > 90


def test_info_lists_the_models_and_prints_a_card():
    assert "msra-bilstm: BILSTM-CRF" in run("model", "info").stdout
    assert "research" in run("model", "info", "msra").stdout


@pytest.mark.parametrize("module", ["model", "demo", "batch.run"])
def test_help_imports_nothing_heavy(module):
    arguments = [sys.executable, "-X", "importtime", "-m", module, "--help"]
    done = subprocess.run(arguments, capture_output=True, text=True, env=ENVIRONMENT, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"numpy", "torch", "numba", "gradio", "apache_beam"}
