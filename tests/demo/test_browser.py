"""The demo in real Chromium."""

import json
import re

import pytest
from playwright.sync_api import expect

from demo import examples
from demo.files import MAX_FILE
from demo.models import MAX_TEXT


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def choose(page, model, label="Model"):
    if not page.get_by_label(label, exact=True).is_visible():
        press(page, "Models, confidence")
    page.get_by_label(label, exact=True).click()
    page.get_by_role("option", name=model, exact=True).click()


def box(page):
    return page.get_by_role("textbox").first


def entities(page):
    return page.locator("#entities mark > span")


def test_entities_follow_typing_deleting_pinyin_and_examples(page):
    choose(page, "ner")
    box(page).fill("")
    box(page).press_sequentially("我想去深圳市")
    expect(entities(page)).to_have_text(["深圳市"])
    box(page).press("Backspace")
    expect(entities(page)).to_have_text(["深圳"])
    sent = []
    page.on("request", lambda request: sent.append(request.post_data or ""))
    box(page).press_sequentially("和")
    keyboard = page.context.new_cdp_session(page)
    half_typed = {"text": "bei", "selectionStart": 3, "selectionEnd": 3}
    keyboard.send("Input.imeSetComposition", half_typed)
    page.wait_for_timeout(300)
    keyboard.send("Input.insertText", {"text": "北京"})
    expect(entities(page)).to_have_text(["深圳", "北京"])
    assert sent
    assert not any("和bei" in body for body in sent)
    press(page, "Traditional")
    expect(entities(page)).to_have_text(["臺北", "五年", "香港"])


def test_a_slow_answer_never_overwrites_a_newer_one(page):
    held = []

    def hold_the_old_one(route):
        if held or "旧的" not in (route.request.post_data or ""):
            route.continue_()
        else:
            held.append(route)

    page.route("**/gradio_api/run/**", hold_the_old_one)
    with page.expect_request(lambda request: "旧的" in (request.post_data or "")):
        box(page).fill("旧的")
    while not held:
        page.wait_for_timeout(20)
    box(page).fill("新的")
    page.wait_for_timeout(300)
    with page.expect_response(lambda response: "旧的" in (response.request.post_data or "")):
        held[0].continue_()
    page.wait_for_timeout(300)
    expect(page.locator("#entities .zt-text")).to_have_text("新的")


def test_a_dictionary_a_threshold_words_and_a_second_model(page):
    choose(page, "ner")
    box(page).fill("他在北京吃阿司匹林")
    page.get_by_label("Dictionary").fill("阿司匹林,DRUG")
    expect(page.locator("#entities mark[data-label=DRUG]")).to_have_text("阿司匹林")
    page.get_by_label("Force every match").check()
    page.get_by_label(re.compile("range slider for Least")).press("End")
    expect(entities(page)).to_have_text(["阿司匹林"])
    page.get_by_label("Show words").check()
    expect(page.locator("#entities .zt-word")).to_have_text(["他", "在", "北京", "吃", "阿司匹林"])
    choose(page, "msra", "Compare with")
    expect(page.locator("#entities section h4")).to_have_text(["ner", "msra"])


def test_the_lattice_explains_and_the_path_repairs_itself(page):
    choose(page, "ner")
    press(page, "Softmax against CRF")
    press(page, examples.DIFFERING[1])
    expect(page.locator("#decoders .zt-text")).to_have_text([examples.DIFFERING[1]] * 2)
    expect(page.locator("#lattice .zt-reason").first).to_contain_text("which is illegal")
    for mark in ".zt-differs", ".zt-illegal", ".zt-crf polyline", ".zt-other polyline":
        expect(page.locator(f"#lattice .zt-scroll {mark}").first).to_be_visible()
    expect(page.locator("#measured")).to_contain_text("0.0%")
    expect(page.locator("#readings li")).to_have_count(5)
    expect(page.locator("#apart .zt-reason")).to_contain_text("emissions alone")
    expect(page.locator("#apart .zt-illegal").first).to_be_visible()
    page.get_by_label("Forbid illegal").press("Space")
    expect(page.locator("#apart .zt-illegal")).to_have_count(0)
    page.get_by_label(re.compile("range slider for Transitions")).press("End")
    expect(page.locator("#apart .zt-reason")).to_have_text(re.compile("× 1.00.*is the whole CRF"))


def test_the_heatmap_and_attention_follow_the_model(page):
    page.get_by_role("button", name="Inside the model").press("Enter")
    for model, tags, forbidden, bars in ("seg", 5, 17, 0), ("msra", 13, 121, len(examples.FIRST)):
        choose(page, model)
        expect(page.locator("#transitions .zt-forbidden")).to_have_count(forbidden)
        expect(page.locator("#transitions g")).to_have_count((tags + 1) ** 2 - forbidden)
        expect(page.locator("#transitions .zt-taken").first).to_be_attached()
        expect(page.locator("#attention i")).to_have_count(bars)


def test_a_file_comes_back_tagged_and_a_large_one_is_refused(page):
    choose(page, "ner")
    press(page, "Tag a file")
    file = {"name": "<img src=x>.txt", "mimeType": "text/plain", "buffer": "\n去北京".encode()}
    page.locator("#upload input").set_input_files(file)
    for _ in range(2):
        with page.expect_download() as download:
            press(page, "Download JSONL")
        _, second = map(json.loads, download.value.path().read_bytes().splitlines())
        assert second["spans"][0]["text"] == "北京"
    expect(page.locator("#download")).to_contain_text(file["name"])
    with page.expect_download() as download:
        press(page, "Download CSV")
    assert ",LOC,北京," in download.value.path().read_text("utf-8")
    page.locator("#upload input").set_input_files(file | {"buffer": b"a" * 3 * MAX_FILE})
    press(page, "Download CSV")
    expect(page.locator("#download")).to_contain_text("batch command")


def test_markup_stays_text_and_a_long_text_is_refused(page):
    for section in "Models, confidence", "Softmax against CRF", "Inside the model":
        press(page, section)
    text = "<img src=x>${1+1} {{x}} 北京\n\n<u>上海</u>"
    box(page).fill(text)
    page.get_by_label("Dictionary").fill("<u>上海</u>,NEW")
    page.get_by_label("Force every match").check()
    expect(page.locator("#entities mark[data-label=NEW]")).to_have_text("<u>上海</u>")
    expect(page.locator("#entities .zt-text")).to_have_js_property("textContent", text)
    expect(page.locator("#readings")).to_contain_text("<img src=x>")
    assert not page.locator("img[src=x], u").count()
    box(page).fill("好" * (MAX_TEXT + 1))
    expect(page.locator("#entities")).to_contain_text("batch command")


PHONE = {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"}


@pytest.mark.parametrize("page", [PHONE | {"locale": "zh-HK"}], indirect=True)
def test_in_chinese_on_a_phone(page):
    for section in "模型、置信度", "Softmax 与 CRF", "模型内部", "标注文件":
        press(page, section)
    expect(page.locator("#transitions")).to_contain_text("句首")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
