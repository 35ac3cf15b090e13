"""`python -m distil`. docs/distilling.md walks through the commands."""

import argparse
from collections.abc import Sequence

from distil import choose, gold, label, mix, teach
from model.errors import run_command


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m distil", description="Make a student's data.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in gold, teach, choose, label, mix:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    run_command(lambda: options.run(options))


if __name__ == "__main__":
    main()
