"""Serve the demo: type Chinese text in a browser, and see its entities."""

import argparse
import importlib.util
import os
import signal
import sys
from collections.abc import Sequence

from model import ZitagError


def main(arguments: Sequence[str] | None = None, program: str = "python -m demo") -> None:
    parser = argparse.ArgumentParser(program, description=__doc__)
    add = parser.add_argument
    add("--port", type=int, metavar="N", help="(default: the first that is free from 7860)")
    add("--host", default="127.0.0.1", help="the address to listen on (default: this machine only)")
    add("--model", default="ner", help="the one to start with: a shipped name or a folder")
    add("--device", default="auto", help="auto (the default), cpu, cuda or cuda:N")
    options = parser.parse_args(arguments)
    if options.port is not None and not 0 < options.port < 65536:
        parser.error("--port must be from 1 to 65535")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _serve(options)
    except ZitagError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        pass


def _serve(options: argparse.Namespace) -> None:
    if not importlib.util.find_spec("gradio"):
        raise ZitagError('this needs Gradio; in the clone, run: pip install ".[demo]"')
    os.environ |= {"GRADIO_ANALYTICS_ENABLED": "False", "HF_HUB_DISABLE_TELEMETRY": "1"}
    from demo.models import Models

    print("Loading the model. The first start also compiles its kernels.", flush=True)
    models = Models(options.model, options.device)

    from demo import app, server

    page = app.build(models)
    try:
        url = server.launch(page, models, options.host, options.port)
    except OSError:
        raise ZitagError(
            f"can't listen on {options.host}, port {options.port or 7860}, which may be in use; "
            "choose another --port or --host"
        ) from None
    print(f"Open {url} in a browser. Ctrl-C stops the demo.", flush=True)
    page.block_thread()
