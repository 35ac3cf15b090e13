import random

import numpy as np

from model.kernels import lookup
from model.text import encode
from tests.support import packed

LETTERS = "甲乙丙😀"


def random_texts(rng, count, longest):
    return ["".join(rng.choices(LETTERS, k=rng.randint(1, longest))) for _ in range(count)]


def test_bigrams_are_found_within_a_sentence_only():
    known = ["甲乙", "😀甲", "丙丙"]
    table = lookup.empty_table(len(known))
    lookup.add_bigrams(table, encode("".join(known)))
    texts = random_texts(random.Random(0), 50, 8)
    pairs = [text[i : i + 2] for text in texts for i in range(len(text))]
    expected = [known.index(pair) + 1 if pair in known else 0 for pair in pairs]
    assert lookup.find_bigrams(table, *packed(texts)).tolist() == expected


def test_word_matches_equal_a_search_for_each_word():
    rng = random.Random(0)
    classes = [set(random_texts(rng, 12, 5)) for _ in range(lookup.CLASSES)]
    table = lookup.empty_table(1000)
    for index, words in enumerate(classes):
        codes = encode("".join(f"{word}\n" for word in words))
        lookup.add_words(table, codes, codes.copy(), index)
    texts = random_texts(rng, 60, 15)
    codes, offsets = packed(texts)
    expected = np.zeros(len(codes), np.uint64)
    for text, origin in zip(texts, offsets, strict=False):
        for index, word in ((i, word) for i, words in enumerate(classes) for word in words):
            roles = [lookup.PAIR_BEGIN, lookup.PAIR_END][: len(word)]
            if len(word) > 2:
                roles = [lookup.BEGIN, *[lookup.MIDDLE] * (len(word) - 2), lookup.END]
            for start in (i for i in range(len(text)) if text.startswith(word, i)):
                for place, role in enumerate(roles, origin + start):
                    expected[place] |= np.uint64(1 << index + int(role))
    assert (lookup.find_words(table, codes, offsets) == expected).all()
