"""Turns packed sentences into the integers that a network reads."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from model.kernels import lookup
from model.lexicon import load_trie
from model.text import CODE_POINTS, Folding, encode


class Features(NamedTuple):
    offsets: np.ndarray  # [B + 1]
    chars: np.ndarray  # [N]; 0 is unknown
    bigrams: np.ndarray  # [N]; of this character and the next
    matches: np.ndarray  # [N]; gazetteer bits
    folded: np.ndarray  # [N]; code points


@dataclass(frozen=True)
class Vocabulary:
    """`chars` and `bigrams` hold folded tokens end to end, in the order of their ids from 1."""

    folding: Folding
    chars: str
    bigrams: str = ""
    gazetteer: str = ""

    def features(self, codes: np.ndarray, offsets: np.ndarray) -> Features:
        folded = self.folding.table.take(codes)
        return Features(
            offsets,
            self._char_ids.take(folded),
            lookup.find_bigrams(self._bigram_ids, folded, offsets),
            lookup.find_words(self._trie, folded, offsets),
            folded,
        )

    def positions(self, features: Features) -> np.ndarray:
        """Each character's place in its word, by the gazetteer: alone, first, inside or last."""
        return lookup.segment(self._trie, features.folded, features.offsets)

    @cached_property
    def _char_ids(self) -> np.ndarray:
        ids = np.zeros(CODE_POINTS, np.int32)
        ids[encode(self.chars)] = np.arange(1, len(self.chars) + 1)
        return ids

    @cached_property
    def _bigram_ids(self) -> np.ndarray:
        table = lookup.empty_table(len(self.bigrams))
        lookup.add_bigrams(table, encode(self.bigrams))
        return table

    @cached_property
    def _trie(self) -> np.ndarray:
        return load_trie(self.gazetteer, self.folding) if self.gazetteer else lookup.empty_table(0)
