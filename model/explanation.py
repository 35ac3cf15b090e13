"""What lies behind a Doc: each decoder's scores and tags, and the transitions between them."""

from dataclasses import dataclass

import numpy as np

from model.kernels import lattice
from model.scheme import FORBIDDEN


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
    emissions: np.ndarray  # [characters, tags]; the CRF's
    logits: np.ndarray  # [characters, tags]; the softmax head's
    attention: np.ndarray | None = None  # [characters]; sums to 1

    def decode(self, scale: float = 1, mask: bool = True) -> tuple[list[int], np.ndarray]:
        """The CRF's best path and each tag's probability, were its transitions scaled.

        Without the mask, an illegal transition scores 0, since it has learned no score.
        """
        illegal = np.isinf(self.transitions)
        moves = scale * np.where(illegal, 0, self.transitions) + FORBIDDEN * illegal * mask
        arguments = self.emissions, np.array([0, len(self.text)]), moves.astype(np.float32)
        return lattice.viterbi(*arguments).tolist(), lattice.log_partition(*arguments)[1]
