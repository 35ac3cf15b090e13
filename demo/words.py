"""The page's words, in English and Chinese."""

import tomllib
from html import escape
from pathlib import Path
from typing import NamedTuple

_PAIRS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


class Words(NamedTuple):
    chinese: bool = False

    def __call__(self, key: str, **values: object) -> str:
        """As HTML."""
        return escape(self.plain(key, **values))

    def plain(self, key: str, **values: object) -> str:
        return _PAIRS[key][self.chinese].format(**values)

    def note(self, key: str, **values: object) -> str:
        return f'<p class="zt-note">{self(key, **values)}</p>'


def in_chinese(english: object) -> str | None:
    return next((pair[1] for pair in _PAIRS.values() if pair[0] == english), None)
