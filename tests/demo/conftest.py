import os
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import ENVIRONMENT, command

expect.set_options(timeout=60_000)  # the first use of a model loads it


@pytest.fixture(scope="session")
def server(random_folder):
    """The demo's process and port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = command("demo", "--port", port, "--model", random_folder)
    with subprocess.Popen(arguments, env=ENVIRONMENT, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert any(f"http://127.0.0.1:{port}" in line for line in process.stdout)
            yield process, port
        finally:
            process.terminate()


@pytest.fixture(scope="session")
def browser():
    names = ["chromium", "chromium-browser", "google-chrome"]
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("needs Chromium on the PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser, server, request):
    """Fails its test if the page asks any other host for anything."""
    url, elsewhere = f"http://127.0.0.1:{server[1]}/", []
    page = browser.new_page(**getattr(request, "param", {"locale": "en-US"}))
    page.route(
        lambda to: not to.startswith(url), lambda r: (elsewhere.append(r.request.url), r.abort())
    )
    page.goto(url)
    expect(page.get_by_role("textbox").first).to_be_focused()
    yield page
    page.close()
    assert not elsewhere
