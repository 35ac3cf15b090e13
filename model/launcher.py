"""The `zitag` command. Unlike `python -m`, it isn't shadowed by a model.py in the user's folder."""

import sys
from importlib import import_module

from model import cli

_OTHERS = {
    "demo": ("demo.cli", "Open the web demo."),
    "batch": ("batch.run", "Tag whole files, through a Beam pipeline."),
}


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    if name in _OTHERS:
        import_module(_OTHERS[name][0]).main(sys.argv[2:], f"zitag {name}")
    else:
        cli.main(None, "zitag", {name: text for name, (_, text) in _OTHERS.items()})
