"""Train a model from a TOML config. Run it again to resume."""

import argparse
from pathlib import Path

from model.commands import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("config", type=Path, help="see docs/training.md")
    parser.add_argument("--output", type=Path, required=True, help="the model folder to write")
    parser.add_argument("--overwrite", action="store_true", help="replace what that folder holds")
    options.add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    from model.training.loop import train

    f1 = train(
        arguments.config, arguments.output, arguments.device, arguments.threads, arguments.overwrite
    )
    print(f"best dev F1 {f1:.2f}; use it with --model {arguments.output}")
