"""Text as arrays of code points, and folding that maps one character to one character."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from model.paths import LISTS

CODE_POINTS = 0x110000


def encode(text: str) -> np.ndarray:
    """One uint32 for each index of `text`, lone surrogates included."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def decode(codes: np.ndarray) -> str:
    return codes.astype(np.uint32).tobytes().decode("utf-32-le", "surrogatepass")


@dataclass(frozen=True)
class Folding:
    """Replaces `source[i]` by `target[i]`.

    A model stores its own folding, so a newer Unicode version can't change what it sees.
    """

    source: str
    target: str

    @classmethod
    def build(cls, *, case: bool = True, digits: bool = True) -> "Folding":
        """Folds width, spaces and traditional forms, and optionally case and digits."""
        pairs = (LISTS / "traditional.txt").read_text("utf-8").splitlines()
        simplified = {pair[0]: pair[1] for pair in pairs}
        changed = {}
        for char in map(chr, range(0x32000)):  # nothing above the ideographic planes folds
            folded = _if_single(unicodedata.normalize("NFKC", char), char)
            folded = simplified.get(folded, folded)
            if case:
                folded = _if_single(folded.lower(), folded)
            if digits and folded.isdecimal():
                folded = "0"
            if folded.isspace():
                folded = " "
            if folded != char:
                changed[char] = folded
        return cls("".join(changed), "".join(changed.values()))

    @cached_property
    def table(self) -> np.ndarray:
        table = np.arange(CODE_POINTS, dtype=np.uint32)
        table[encode(self.source)] = encode(self.target)
        return table

    def __call__(self, text: str) -> str:
        return decode(self.table[encode(text)])


def _if_single(replacement: str, char: str) -> str:
    return replacement if len(replacement) == 1 else char
