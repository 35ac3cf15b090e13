"""The shipped gazetteers, as features: which kinds of word cover each character, and how."""

import gzip
from functools import lru_cache

import numpy as np

from model.errors import ZitagError
from model.kernels import lookup
from model.paths import LISTS
from model.text import Folding, encode


@lru_cache(maxsize=4)
def load_trie(name: str, folding: Folding) -> np.ndarray:
    """A gazetteer is a folder with a file of words for each class, in the order of their names."""
    shipped = {folder.name: folder for folder in LISTS.iterdir() if folder.is_dir()}
    if name not in shipped:
        raise ZitagError(f"unknown gazetteer {name!r}; this version ships {', '.join(shipped)}")
    files = sorted(shipped[name].glob("*.txt.gz"))
    classes = [encode(gzip.decompress(file.read_bytes()).decode()) for file in files]
    # Prefixes are shared, so a trie has well under one node for every two characters.
    table = lookup.empty_table(sum(map(len, classes)) // 2)
    for index, codes in enumerate(classes):
        lookup.add_words(table, codes, folding.table[codes], index)
    return table
