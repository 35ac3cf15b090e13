"""Bigram and dictionary look-ups over code points, through one kind of hash table.

A table is a uint64 array whose length is a power of two, probed linearly. An entry is a 44-bit
key above a 20-bit value, and 0 is a free slot. A key is a parent above a 21-bit code point: the
first character of a bigram, or in a trie the slot of the prefix, plus one.
"""

import numpy as np

from model.kernels.jit import jit

CLASSES = 12  # of dictionary words
# A match sets its class's bit under one of five roles.
PAIR_BEGIN, PAIR_END, BEGIN, MIDDLE, END = (np.uint64(CLASSES * role) for role in range(5))
MATCH_BITS = 5 * CLASSES

_VALUE_BITS = np.uint64(20)
_VALUE = np.uint64(2**20 - 1)
_CLASS_MASK = np.uint64(2**CLASSES - 1)
_GOES_ON = np.uint64(2**CLASSES)  # a longer word has this prefix
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_NEWLINE = 10

MAX_BIGRAMS = int(_VALUE)


def empty_table(entries: int) -> np.ndarray:
    return np.zeros(1 << (entries * 3 // 2 + 1).bit_length(), np.uint64)


@jit
def _key(parent: int, code: int) -> np.uint64:
    return np.uint64((np.int64(parent) << 21 | code) + 1)


@jit
def _slot(table: np.ndarray, key: np.uint64) -> int:
    """Where the key is, or the free slot where it would go."""
    last = len(table) - 1
    slot = np.int64((key * _GOLDEN) >> np.uint64(40)) & last
    while table[slot] != 0 and table[slot] >> _VALUE_BITS != key:
        slot = (slot + 1) & last
    return int(slot)


@jit
def add_bigrams(table: np.ndarray, codes: np.ndarray) -> None:
    """`codes` holds the bigrams end to end; their ids count from 1."""
    for i in range(len(codes) // 2):
        key = _key(codes[2 * i], codes[2 * i + 1])
        table[_slot(table, key)] = key << _VALUE_BITS | np.uint64(i + 1)


@jit
def find_bigrams(table: np.ndarray, codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The id of each character with the next: 0 if unknown, or last in its sentence."""
    ids = np.zeros(len(codes), np.int32)
    for b in range(len(offsets) - 1):
        for i in range(offsets[b], offsets[b + 1] - 1):
            ids[i] = table[_slot(table, _key(codes[i], codes[i + 1]))] & _VALUE
    return ids


@jit
def add_words(table: np.ndarray, written: np.ndarray, folded: np.ndarray, word_class: int) -> None:
    """Adds words, each of which ends with a newline as written, to a trie."""
    parent = 0
    for i in range(len(written) - 1):
        if written[i] == _NEWLINE:
            parent = 0
            continue
        key = _key(parent, folded[i])
        slot = _slot(table, key)
        value = np.uint64(1 << word_class) if written[i + 1] == _NEWLINE else _GOES_ON
        table[slot] |= key << _VALUE_BITS | value
        parent = slot + 1


@jit
def find_words(table: np.ndarray, codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """For each character, a bit for each class and role in which some word covers it."""
    bits = np.zeros(len(codes), np.uint64)
    for b in range(len(offsets) - 1):
        for first in range(offsets[b], offsets[b + 1]):
            parent = 0
            for last in range(first, offsets[b + 1]):
                slot = _slot(table, _key(parent, codes[last]))
                classes = table[slot] & _CLASS_MASK
                if last == first:
                    bits[first] |= classes << PAIR_BEGIN
                elif last == first + 1:
                    bits[first] |= classes << PAIR_BEGIN
                    bits[last] |= classes << PAIR_END
                elif classes:
                    bits[first] |= classes << BEGIN
                    bits[last] |= classes << END
                    for i in range(first + 1, last):
                        bits[i] |= classes << MIDDLE
                if not table[slot] & _GOES_ON:
                    break
                parent = slot + 1
    return bits


@jit
def segment(table: np.ndarray, codes: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Takes the longest word at each step: 0 for a character alone, 1 first, 2 inside, 3 last."""
    places = np.zeros(len(codes), np.int64)
    for b in range(len(offsets) - 1):
        first = offsets[b]
        while first < offsets[b + 1]:
            parent, longest = 0, first
            for last in range(first, offsets[b + 1]):
                slot = _slot(table, _key(parent, codes[last]))
                if table[slot] & _CLASS_MASK:
                    longest = last
                if not table[slot] & _GOES_ON:
                    break
                parent = slot + 1
            if longest > first:
                places[first:longest] = 2
                places[first], places[longest] = 1, 3
            first = longest + 1
    return places
