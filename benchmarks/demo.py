"""The demo's delays: from a keystroke to its highlights, and with many clients at once."""

import argparse
import json
import shutil
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks import news
from model.errors import run_command

_TYPE = """text => new Promise(done => {
    const box = document.querySelector("textarea"), began = performance.now();
    box.value = text;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    const look = () => document.querySelector("#entities .zt-text")?.textContent === text
        ? done((performance.now() - began) / 1000) : requestAnimationFrame(look);
    look();
})"""


def row(name: str, delays: list[float]) -> None:
    median, slow = 1000 * np.percentile(delays, [50, 95])
    print(f"| {name} | {median:.0f} ms | {slow:.0f} ms |", flush=True)


def typing(url: str, paragraphs: list[str], chromium: str) -> dict[str, Any]:
    """Returns a request of the page's, with the sections closed, and with them open."""
    requests = {}
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(locale="en-US")
        page.goto(url)
        page.locator("#entities mark").first.wait_for()
        for name in "entities", "every view":
            with page.expect_request(lambda sent: paragraphs[0] in (sent.post_data or "")) as sent:
                page.evaluate(_TYPE, paragraphs[0])
            requests[name] = sent.value.url, sent.value.post_data_json
            delays = []
            for text in paragraphs[1:41]:
                page.wait_for_timeout(200)
                delays.append(page.evaluate(_TYPE, text))
            row(f"typing in Chromium, {name}", delays)
            for section in "Softmax against CRF", "Inside the model":
                page.get_by_role("button", name=section).click()
    return requests


def crowd(url: str, body: Callable[[str], Any], paragraphs: list[str], clients: int) -> list[float]:
    """Each client asks again as soon as it is answered."""

    def ask(text: str) -> float:
        began = time.perf_counter()
        headers = {"Content-Type": "application/json"}
        request = urllib.request.Request(url, json.dumps(body(text)).encode(), headers)
        with urllib.request.urlopen(request) as response:
            answer = json.load(response)
        if "text" in answer and answer["text"] != text:
            sys.exit("a client got another's answer")
        return time.perf_counter() - began

    with ThreadPoolExecutor(clients) as pool:
        return list(pool.map(ask, paragraphs))


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.demo", description=__doc__)
    parser.add_argument("--text", type=Path, default=news.DEFAULT)
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--chromium", default=shutil.which("chromium"), help="its path")
    options = parser.parse_args()
    text = "".join(news.sentences(options.text, 120_000)).replace('"', "")
    paragraphs = [text[start : start + 300] for start in range(0, 119_000, 300)]
    command = [sys.executable, "-m", "demo", "--device", "cpu"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = next(line.split()[1] for line in demo.stdout or [] if line.startswith("Open"))
            print("| 300 characters | median | 95th percentile |\n|---|--:|--:|")
            requests = typing(url, paragraphs, options.chromium)
            many = paragraphs, options.clients
            delays = crowd(f"{url}api/tag", lambda text: {"text": text}, *many)
            row(f"{options.clients} clients, `/api/tag`", delays)
            for name, (route, sent) in requests.items():

                def body(text: str, sent: Any = sent) -> Any:
                    return sent | {"data": [text, *sent["data"][1:]]}

                row(f"{options.clients} clients, {name}", crowd(route, body, *many))
        finally:
            demo.terminate()
            demo.communicate()


if __name__ == "__main__":
    run_command(main)
