"""The one exception that callers need to catch."""


class ZitagError(Exception):
    """A problem that the user can put right. The message is one line and names the remedy."""
