"""Starts an embedding table from word2vec or GloVe vectors, or from another model's."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from model import store
from model.data.files import read_lines
from model.errors import ZitagError
from model.text import Folding
from model.training.embed import SPACE, gensim_models

Vectors = dict[str, np.ndarray]

_SPREAD = 0.4  # the standard deviation that vectors are scaled to


def read_vectors(name: str, size: int, length: int, folding: Folding) -> Vectors:
    """The vectors of the tokens of that length, folded, centred and scaled. No name gives none."""
    if not (name and size):
        return {}
    path, found = Path(name), {}
    if name in store.shipped_models() or path.is_dir():
        rows = _learned(store.read(store.locate(name)), length)
    else:
        rows = _binary(path) if ".bin" in path.suffixes else _text(path, length)
    for token, vector in rows:
        if len(vector) != size:
            raise ZitagError(
                f"{path}: its vectors have {len(vector)} numbers, but the network takes {size}; "
                "change the size under [network]"
            )
        token = token.replace(SPACE, " ")
        folded = folding(token)
        if len(token) == length and (token == folded or folded not in found):
            found[folded] = vector
    if len(found) < 2:
        raise ZitagError(f"{path}: has no vectors for tokens of {length} character(s); check it")
    table = np.stack(list(found.values()))
    table -= table.mean(0)
    return dict(zip(found, table * (_SPREAD / max(table.std(), 1e-9)), strict=True))


def _learned(model: store.Model, length: int) -> Iterator[tuple[str, np.ndarray]]:
    name = "chars" if length == 1 else "bigrams"
    tokens = getattr(model.vocabulary, name)
    for row in range(len(tokens) // length):  # the table's first row is for unknown tokens
        vector = model.weights[f"embedding.{name}"][row + 1]
        yield tokens[row * length : (row + 1) * length], vector.astype(np.float32)


def _text(path: Path, length: int) -> Iterator[tuple[str, np.ndarray]]:
    """gensim would hold every word of a large file, and fails on a BOM or a space as a token."""
    size = 0
    for number, line in read_lines(path, remedy="save it as UTF-8 or, if binary, name it *.bin"):
        # The first character belongs to the token, even if it is a space.
        rest, _, numbers = line[1:].replace("\t", " ").partition(" ")
        token = line[:1] + rest
        if not size and token.isdecimal() and numbers.strip().isdecimal():
            size = int(numbers)  # word2vec's header, which GloVe lacks
        elif len(token) == length and line.strip():
            try:
                vector = np.array(numbers.split(), np.float32)
            except ValueError:
                vector = np.zeros(0, np.float32)
            size = size or len(vector)
            if not 0 < len(vector) == size or not np.isfinite(vector).all():
                raise ZitagError(
                    f"{path}, line {number}: expected a token and {size or 'its'} numbers between "
                    "spaces; correct or remove that line"
                )
            yield token, vector


def _binary(path: Path) -> Iterator[tuple[str, np.ndarray]]:
    try:
        found = gensim_models().KeyedVectors.load_word2vec_format(path.absolute(), binary=True)
    except (OSError, ValueError, EOFError) as error:
        raise ZitagError(f"{path}: can't be read as binary word2vec ({error}); check it") from None
    return zip(found.index_to_key, found.vectors, strict=True)


def fill(table: np.ndarray, tokens: str, length: int, vectors: Vectors) -> None:
    """Copies in the vectors of tokens that lie end to end."""
    for row in range(1, len(table)):
        vector = vectors.get(tokens[(row - 1) * length : row * length])
        if vector is not None:
            table[row] = vector
