"""Lays the page out, and wires it to its answers."""

import base64
import json
from collections.abc import Mapping
from typing import Any

import gradio as gr

from demo import examples
from demo.answers import INSIDE, WHY, Question, answer
from demo.files import ENCODINGS, MAX_FILE, tag_file
from demo.models import Choice, Models
from demo.words import Words, in_chinese

_PRIVATE: dict[str, Any] = {"queue": False, "show_progress": "hidden", "api_visibility": "private"}

_word = Words().plain  # the page is built in English, and translated as it loads


def build(models: Models) -> gr.Blocks:
    # Answering once here also compiles the kernels, before anyone waits for them.
    warm = Choice(models.first, words=True, dictionary="北京")
    answer(models, Question(examples.FIRST, warm, why=True, inside=True), Words())
    first = answer(models, Question(examples.FIRST, Choice(models.first)), Words())["entities"]
    with gr.Blocks(title="zitag", analytics_enabled=False) as page:
        gr.Markdown("# zitag")
        gr.Markdown(_word("tagline"))
        box = gr.Textbox(examples.FIRST, label=_word("text"), lines=2, max_lines=8, autofocus=True)
        views = {"entities": gr.HTML(first, elem_id="entities")}
        kinds = {_word(kind): text for kind, text in examples.KINDS.items()}
        _buttons(box, kinds | {text: text for text in examples.SENTENCES}, "examples")
        with gr.Accordion(_word("options"), open=False):
            other, choice = _options(models)
        with gr.Accordion(_word("why"), open=False) as why:
            lattice = _why(box, views)
        with gr.Accordion(_word("inside"), open=False) as inside:
            _heading("transitions", "transitions_intro")
            views["transitions"] = gr.HTML(elem_id="transitions")
            _heading("attention")
            views["attention"] = gr.HTML(elem_id="attention")
        with gr.Accordion(_word("file"), open=False):
            _file(models, choice)
        rest = [other, _is_open(why), _is_open(inside), *lattice]
        names = ["entities", *WHY, *INSIDE]

        def render(request: gr.Request, text: str | None, *values: Any) -> list[Any]:
            asked = Question(text or "", _choice(values[: len(choice)]), *values[len(choice) :])
            shown = answer(models, asked, _language(request))
            return [shown.get(name, gr.skip()) for name in names]

        # `input` misses pasting and input methods. One request at a time keeps answers in order.
        controls: list[Any] = [box, *choice, *rest]
        gr.on(
            [control.change for control in controls], render, controls,
            [views[name] for name in names], trigger_mode="always_last", **_PRIVATE,
        )  # fmt: skip
        _translate(page)
    return page


def _options(models: Models) -> tuple[gr.Dropdown, list[Any]]:
    """The second model, and the controls of a Choice, in its order."""
    with gr.Row():
        model = gr.Dropdown(
            models.names, value=models.first, label=_word("model"), filterable=False
        )
        others = [("—", ""), *((name, name) for name in models.names)]
        other = gr.Dropdown(others, value="", label=_word("other"), filterable=False)
        threshold = gr.Slider(0, 100, 0, step=1, label=_word("threshold"), min_width=260)
    dictionary = gr.Textbox(
        label=_word("dictionary"),
        lines=3,
        max_lines=6,
        placeholder="青禾精机,ORG\n东方project,GAME",
    )
    with gr.Row():
        strict, words = gr.Checkbox(label=_word("strict")), gr.Checkbox(label=_word("words"))
    return other, [model, threshold, words, dictionary, strict]


def _why(box: gr.Textbox, views: dict[str, gr.HTML]) -> list[Any]:
    """Adds its views, and returns its controls."""
    gr.Markdown(_word("why_intro"))
    _buttons(box, {text: text for text in examples.DIFFERING}, "differing")
    views |= {name: gr.HTML(elem_id=name) for name in ("decoders", "lattice")}
    shade = gr.Radio([("CRF", "crf"), ("Softmax", "softmax")], value="crf", label=_word("shade"))
    views["measured"] = gr.HTML(elem_id="measured")
    _heading("apart", "apart_intro")
    scale = gr.Slider(0, 1, 0, step=0.05, label=_word("scale"))
    mask = gr.Checkbox(label=_word("mask"))
    views["apart"] = gr.HTML(elem_id="apart")
    _heading("readings")
    views["readings"] = gr.HTML(elem_id="readings")
    return [shade, scale, mask]


def _file(models: Models, choice: list[Any]) -> None:
    gr.Markdown(_word("file_choose"))
    gr.HTML('<input type="file" aria-label="file 文件">', elem_id="upload")
    encoding = gr.Radio(list(ENCODINGS), value="UTF-8", label=_word("encoding"))
    sent, made = ([gr.Textbox(visible="hidden") for _ in range(2)] for _ in range(2))
    with gr.Row():
        buttons = {kind: gr.Button(_word(kind)) for kind in ("jsonl", "csv")}
    message = gr.HTML(elem_id="download")
    for kind, button in buttons.items():

        def tag(request: gr.Request, *values: Any, kind: str = kind) -> tuple[str, str, str]:
            name, content, encoding, *chosen = values
            file = name, base64.b64decode(content), encoding
            done = tag_file(models, _choice(chosen), *file, kind, _language(request))
            return done.message, done.name, base64.b64encode(done.content).decode()

        read = f"async (_, __, ...rest) => [...await zitag.chosenFile({MAX_FILE}), ...rest]"
        tagged = button.click(
            tag, [*sent, encoding, *choice], [message, *made], js=read, **_PRIVATE
        )
        tagged.success(None, made, js="(name, content) => zitag.save(name, content)", **_PRIVATE)


def _buttons(box: gr.Textbox, texts: Mapping[str, str], name: str) -> None:
    with gr.Row(elem_id=name, elem_classes="zt-buttons"):
        for label, text in texts.items():
            short = f"{label[:12]}…" if len(label) > 13 else label
            button = gr.Button(short, size="sm", min_width=0)
            button.click(None, None, box, js=f"() => {json.dumps(text)}", **_PRIVATE)


def _is_open(section: gr.Accordion) -> gr.Checkbox:
    flag = gr.Checkbox(visible="hidden")
    section.expand(None, None, flag, js="() => true", **_PRIVATE)
    section.collapse(None, None, flag, js="() => false", **_PRIVATE)
    return flag


def _heading(title: str, intro: str = "") -> None:
    gr.Markdown(_word(title), elem_classes="zt-heading")
    if intro:
        gr.Markdown(_word(intro))


def _choice(values: Any) -> Choice:
    model, threshold, words, dictionary, strict = values
    return Choice(model, threshold or 0, words, dictionary or "", strict)


def _translate(page: gr.Blocks) -> None:
    """`gr.I18n` would answer zh-HK, or plain zh, in English."""
    updates: dict[Any, dict[str, Any]] = {
        block: {key: chinese}
        for block in page.blocks.values()
        for key in ("label", "value")
        if (chinese := in_chinese(getattr(block, key, None)))
    }

    def translate(request: gr.Request) -> list[Any]:
        chinese = _language(request).chinese
        return [gr.update(**update) if chinese else gr.skip() for update in updates.values()]

    page.load(translate, None, list(updates), **_PRIVATE)


def _language(request: gr.Request) -> Words:
    return Words(request.headers.get("accept-language", "").lower().startswith("zh"))
