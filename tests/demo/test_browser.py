"""The demo in real Chromium."""

import psutil
from playwright.sync_api import expect

from demo.app import MAX_TEXT
from tests.support import assert_one_line_error, run


def choose(page, model):
    page.get_by_role("radio", name=model, exact=True).check()


def entities(page):
    return page.locator("#entities mark > span")


def test_entities_follow_typing_deleting_and_examples(page):
    choose(page, "ner")
    box = page.get_by_role("textbox").first
    box.fill("")
    box.press_sequentially("我想去深圳市")
    expect(entities(page)).to_have_text(["深圳市"])
    box.press("Backspace")
    expect(entities(page)).to_have_text(["深圳"])
    page.get_by_role("button", name="她在臺北").click()
    expect(entities(page)).to_have_text(["臺北", "香港"])


def test_half_typed_pinyin_is_not_sent(page):
    choose(page, "ner")
    page.get_by_role("textbox").first.fill("我想去")
    expect(page.locator("#entities .zt-text")).to_have_text("我想去")
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    keyboard = page.context.new_cdp_session(page)
    keyboard.send(
        "Input.imeSetComposition", {"text": "bei", "selectionStart": 3, "selectionEnd": 3}
    )
    page.wait_for_timeout(300)
    keyboard.send("Input.insertText", {"text": "北京"})
    expect(entities(page)).to_have_text(["北京"])
    assert sent
    assert not any("bei" in body for body in sent)


def test_the_heatmap_follows_the_model(page):
    for model, tags, forbidden in ("msra-bilstm", 7, 19), ("msra", 13, 121):
        choose(page, model)
        expect(page.locator("#transitions .zt-forbidden")).to_have_count(forbidden)
        expect(page.locator("#transitions g")).to_have_count((tags + 1) ** 2 - forbidden)
        expect(page.locator("#transitions .zt-taken").first).to_be_attached()


def test_softmaxs_differences_and_illegal_transitions_are_marked(page):
    for mark in "#tags .zt-differs", "#tags .zt-illegal", "#transitions .zt-broken":
        expect(page.locator(mark).first).to_be_visible()


def test_markup_stays_text_and_a_long_text_is_refused(page):
    box, text = page.get_by_role("textbox").first, "<img src=x>${1+1} {{x}} 北京\n\n<b>上海</b>"
    box.fill(text)
    expect(page.locator("#entities .zt-text")).to_have_js_property("textContent", text)
    assert not page.locator("#entities img, #entities b, #crf b, #tags img").count()
    box.fill("好" * (MAX_TEXT + 1))
    expect(page.locator("#entities")).to_contain_text("batch command")


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server[0].pid).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}


def test_a_port_in_use_is_a_clear_error(server):
    assert_one_line_error(run("demo", "--port", server[1]), str(server[1]), "--port")
