"""`python -m model`. Each command imports what it needs when it runs, so `--help` is quick."""

import argparse
from collections.abc import Mapping, Sequence

from model.commands import embed, evaluate, info, tag, train
from model.errors import run_command


def main(
    arguments: Sequence[str] | None = None,
    program: str = "python -m model",
    others: Mapping[str, str] | None = None,
) -> None:
    """`others` are commands that the caller runs itself, to list in the help."""
    parser = argparse.ArgumentParser(program, description="Tag Chinese text, and train taggers.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, text in (others or {}).items():
        commands.add_parser(name, help=text)
    for module in tag, train, evaluate, embed, info:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    run_command(lambda: options.run(options))
