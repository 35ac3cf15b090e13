"""The one exception that callers need to catch, and how a command reports it."""

import io
import os
import sys
from collections.abc import Callable


class ZitagError(Exception):
    """A problem that the user can put right. The message is one line and names the remedy."""


def run_command(command: Callable[[], object]) -> None:
    """Runs a command, and ends what is no bug with one line and a non-zero exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console may have no Chinese
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        command()
        sys.stdout.flush()
    except ZitagError as error:
        sys.exit(f"error: {error}")
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(
            f"error: {place}{error.strerror or error}; check the path, its rights and the disk"
        )
    except KeyboardInterrupt:
        print("stopped", file=sys.stderr)
        sys.exit(130)
