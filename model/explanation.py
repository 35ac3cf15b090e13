"""What lies behind a Doc: each decoder's tags, and the transitions that tell them apart."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Explanation:
    """One piece of a text, usually a sentence. Paths hold an index into `tags` for each character.

    `transitions[a, b]` is the CRF's score for tag b after tag a, and -inf where that is illegal.
    Its last row is for the start of the sentence, and its last column for the end.
    """

    start: int
    text: str
    tags: tuple[str, ...]
    transitions: np.ndarray
    crf: list[int]
    softmax: list[int]
