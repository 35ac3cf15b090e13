"""Wires the views to the page."""

import json
from pathlib import Path

import gradio as gr

from demo.examples import EXAMPLES
from demo.models import Models
from demo.views.decoders import compare
from demo.views.entities import highlight, note
from demo.views.heatmap import heatmap

MAX_TEXT = 20_000  # characters

_HERE = Path(__file__).parent


def build(models: Models) -> gr.Blocks:
    def render(text: str | None, name: str) -> tuple[str, ...]:
        """The entities, softmax's, the CRF's, their tags, and the heatmap."""
        tagger = models[name]
        blank = tagger.explain(" ")[0]
        if not text or len(text) > MAX_TEXT:
            message = f"That is over {MAX_TEXT:,} characters. Use the batch command for long texts."
            return (
                note(message if text else "Entities appear here."),
                "",
                "",
                "",
                heatmap(blank, []),
            )
        text = text.encode(errors="replace").decode()  # a browser can send half of an emoji
        crf, softmax = (highlight(tagger(text, decoder)) for decoder in ("crf", "softmax"))
        pieces = tagger.explain(text)
        return crf, softmax, crf, compare(pieces), heatmap(blank, pieces)

    first = render(EXAMPLES[0], models.first)
    with gr.Blocks(title="zitag", analytics_enabled=False) as page:
        gr.Markdown("# zitag\nFinds people, places and organisations in Chinese text, as you type.")
        box = gr.Textbox(EXAMPLES[0], label="Text", lines=2, max_lines=8, autofocus=True)
        views = [gr.HTML(first[0], elem_id="entities")]
        with gr.Row(elem_id="examples"):
            for example in EXAMPLES:
                label = example if len(example) < 12 else f"{example[:10]}…"
                button = gr.Button(label, size="sm", min_width=160)
                button.click(None, None, box, js=f"() => {json.dumps(example)}")
        choice = gr.Radio(models.names, value=models.first, label="Model")
        gr.Markdown(
            "## Softmax against CRF\n"
            "Softmax takes each character's best tag alone, so it can break the tag scheme, and "
            "a broken run of tags is no entity. The CRF takes the best legal path through them all."
        )
        with gr.Row():
            for title, value in ("Softmax", first[1]), ("CRF", first[2]):
                with gr.Column(variant="panel"):
                    gr.Markdown(f"**{title}**")
                    views.append(gr.HTML(value, elem_id=title.lower()))
        views.append(gr.HTML(first[3], elem_id="tags"))
        gr.Markdown(
            "## Learned transitions\nWhat the CRF adds to a path's score when one tag follows "
            "another. B begins an entity, I is inside, E ends it, S is all of it, and O is outside."
        )
        views.append(gr.HTML(first[4], elem_id="transitions"))
        # `input` misses pasting and input methods. One request at a time keeps answers in order.
        gr.on(
            [box.change, choice.change], render, [box, choice], views, queue=False,
            trigger_mode="always_last", show_progress="hidden", api_visibility="private",
        )  # fmt: skip
    return page


def launch(page: gr.Blocks, host: str, port: int | None) -> str:
    """Starts serving, and returns the page's address."""
    fonts = ["system-ui", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif"]
    _, url, _ = page.launch(
        server_name=host,
        server_port=port,
        share=False,
        quiet=True,
        prevent_thread_lock=True,
        ssr_mode=False,
        run_history=False,
        footer_links=[],
        max_file_size=1,  # nothing is uploaded
        theme=gr.themes.Default(primary_hue="blue", font=fonts, font_mono=["monospace"]),
        css=(_HERE / "style.css").read_text("utf-8"),
        head=f"<script>{(_HERE / 'compose.js').read_text('utf-8')}</script>",
    )
    return url
