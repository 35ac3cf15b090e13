import signal
import subprocess
import time

import pytest

from tests.support import ENVIRONMENT, command


@pytest.fixture
def start(tmp_path):
    """Starts commands in the test's folder, and ends those that outlive the test."""
    started = []
    # A test run in the background ignores Ctrl-C, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)

    def start(*arguments, module="batch.run"):
        process = subprocess.Popen(
            command(module, *arguments), cwd=tmp_path, env=ENVIRONMENT, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        )  # fmt: skip
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.fixture
def until():
    def until(condition, process):
        deadline = time.monotonic() + 240
        while not condition():
            assert process.poll() is None, process.communicate()
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return until
