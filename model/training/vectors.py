"""Starts an embedding table from word2vec vectors."""

from pathlib import Path

import numpy as np

from model.errors import ZitagError
from model.training.embed import SPACE

Vectors = dict[str, np.ndarray]

_SPREAD = 0.4  # the standard deviation that vectors are scaled to


def read_vectors(path: str, size: int) -> Vectors:
    """Vectors in word2vec's text form, centred and scaled. No path gives none."""
    if not (path and size):
        return {}
    from gensim.models import KeyedVectors

    try:
        found = KeyedVectors.load_word2vec_format(str(Path(path).absolute()))
    except (OSError, ValueError, EOFError) as error:
        raise ZitagError(
            f"{path}: can't be read as word2vec text ({error}); make it with the embed command"
        ) from None
    if found.vector_size != size:
        raise ZitagError(
            f"{path}: its vectors have {found.vector_size} numbers, but the network takes {size}; "
            "change the size under [network]"
        )
    centred = found.vectors - found.vectors.mean(0)
    tokens = (token.replace(SPACE, " ") for token in found.index_to_key)
    return dict(zip(tokens, centred * (_SPREAD / centred.std()), strict=True))


def fill(table: np.ndarray, tokens: str, length: int, vectors: Vectors) -> float:
    """Copies in the vectors of tokens that lie end to end; returns the share that had one."""
    covered = 0
    for row in range(1, len(table)):
        vector = vectors.get(tokens[(row - 1) * length : row * length])
        if vector is not None:
            table[row] = vector
            covered += 1
    return covered / max(len(table) - 1, 1)
