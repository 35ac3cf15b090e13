"""What a run tells its user as it goes."""

import sys


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
