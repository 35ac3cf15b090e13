"""Train a model from labelled files or a TOML config. Run it again to resume."""

import argparse
from pathlib import Path

from model.commands import options
from model.errors import ZitagError


def _ratio(text: str) -> list[float]:
    try:
        return [float(part) for part in text.split(":")]
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} isn't a ratio such as 9:1 or 6:3:1") from None


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("config", type=Path, nargs="?", help="see docs/training.md; the flags below override it")
    add("--output", type=Path, required=True, help="the model folder to write")
    add("--train", metavar="FILE", help="labelled sentences, in any format of docs/formats.md")
    add("--dev", metavar="FILE", help="to choose the best epoch on (default: split from --train)")
    add("--split", type=_ratio, metavar="A:B[:C]", help="train, dev and test shares (default: 9:1)")
    add("--limit", type=options.positive, metavar="N", help="train on a sample of N sentences")
    add("--from", dest="start_from", metavar="MODEL", help="fine-tune a shipped model or a folder")
    add("--epochs", type=options.positive, metavar="N", help="(default: by the size of the data)")
    add("--overwrite", action="store_true", help="replace what the output folder holds")
    options.add_format(parser)
    options.add_encoding(parser)
    options.add_device(parser)
    parser.set_defaults(encoding=None, format=None)


def run(arguments: argparse.Namespace) -> None:
    if not (arguments.config or arguments.train):
        raise ZitagError("nothing to train on; give --train FILE, or a config")
    from model.training.config import config_source

    keys = {
        "data": ["train", "dev", "split", "limit", "format", "encoding"],
        "training": ["start_from", "epochs"],
    }
    changes = {
        section: {key: value for key in names if (value := getattr(arguments, key)) is not None}
        for section, names in keys.items()
    }
    source = config_source(arguments.config, changes)

    from model.training.loop import train

    f1 = train(source, arguments.output, arguments.device, arguments.threads, arguments.overwrite)
    print(f"best dev F1 {f1:.2f}; use it with --model {arguments.output}")
