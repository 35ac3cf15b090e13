"""Serves the page, and the one public route."""

from pathlib import Path

import gradio as gr
from pydantic import BaseModel, ConfigDict, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from demo.files import MAX_FILE
from demo.models import MAX_TEXT, Choice, Models
from demo.words import Words
from model import ZitagError

_HERE = Path(__file__).parent
_FONTS = ["system-ui", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", "sans-serif"]
_MAX_BODY = 2 * MAX_FILE  # a file in base 64, and a dictionary


class _Asked(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    text: str
    model: str = ""
    words: bool = False


def _routes(models: Models) -> list[Route]:
    async def tag(request: Request) -> Response:
        try:
            asked = _Asked.model_validate_json(await request.body())
            if len(asked.text) > MAX_TEXT:
                return JSONResponse({"error": Words().plain("too_long", limit=MAX_TEXT)}, 413)
            docs = models.tag([asked.text], Choice(asked.model or models.first, words=asked.words))
            return JSONResponse((await run_in_threadpool(list, docs))[0].as_dict())
        except ValidationError as error:
            first = error.errors()[0]
            problem = ": ".join(map(str, [*first["loc"], first["msg"]]))
            return JSONResponse({"error": f'{problem}; send JSON such as {{"text": "北京"}}'}, 400)
        except ZitagError as error:
            return JSONResponse({"error": str(error)}, 400)

    # These come before Gradio's own routes for files, which the page has no use for.
    closed = [
        Route(f"/gradio_api/{name}{{rest:path}}", Response(status_code=404))
        for name in ("file", "upload", "proxy")
    ]
    return [Route("/api/tag", tag, methods=["POST"]), *closed]


def launch(page: gr.Blocks, models: Models, host: str, port: int | None) -> str:
    """Starts serving, and returns the page's address."""
    _, url, _ = page.launch(
        server_name=host,
        server_port=port,
        share=False,
        quiet=True,
        prevent_thread_lock=True,
        ssr_mode=False,
        run_history=False,
        footer_links=[],
        theme=gr.themes.Default(primary_hue="blue", font=_FONTS, font_mono=["monospace"]),
        css=(_HERE / "style.css").read_text("utf-8"),
        head=f"<script>{(_HERE / 'page.js').read_text('utf-8')}</script>",
        app_kwargs={
            "routes": _routes(models),
            "middleware": [Middleware(RequestBodyLimitMiddleware, max_body_size=_MAX_BODY)],
        },
    )
    return url
