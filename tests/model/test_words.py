import random

import pytest

from model import Tagger, load
from tests.support import random_model

FAMILY, FLAG, KEY, THUMB = "👨‍👩‍👧", "🇨🇳", "1\ufe0f\u20e3", "👍🏽"


@pytest.fixture(scope="module")
def seg():
    return load("seg", "cpu")


@pytest.fixture(scope="module")
def wild():
    """Untrained, so whatever it gets right is the lattice's doing."""
    return Tagger(random_model(scheme="BIES", labels=("WORD",)), "cpu")


def words(tagger, text):
    return [span.text for span in tagger(text).spans]


def test_the_shipped_segmenter(seg):
    assert words(seg, "我们明天去北京开会。") == ["我们", "明天", "去", "北京", "开会", "。"]
    assert {"7", "2.5"} & set(words(seg, "型号7 2.5升"))
    assert words(seg, "Kiro跑了0.8公里")[0] == "Kiro"


def test_words_hold_all_but_whitespace_and_never_cut_what_is_one_thing(wild):
    rng = random.Random(0)
    whole, emoji = ["Kiro", "0.8", "２０２４", "cafe\u0301"], [FAMILY, FLAG, KEY, THUMB]
    for _ in range(200):
        units = rng.choices([*whole, *emoji, *"北京我 \t\u3000\n。"], k=rng.randrange(1, 20))
        text = "".join(units)
        spans = wild(text).spans
        assert "".join(span.text for span in spans) == "".join(text.split())
        edges, start = {edge for span in spans for edge in span[:2]}, 0
        for unit in units:
            end = start + len(unit)
            assert not edges & set(range(start + 1, end)), (text, unit)
            assert unit not in emoji or {start, end} <= edges, (text, unit)
            start = end


@pytest.mark.parametrize("unit", ["我们去北京", "x", "0.8", FAMILY])
def test_no_character_is_lost_between_windows(wild, unit):
    doc = wild(unit * 1500)
    assert "".join(span.text for span in doc.spans) == doc.text
    assert all(0 < span.score <= 1 for span in doc.spans)


def test_one_texts_end_doesnt_join_the_nexts_start(wild):
    texts = ["abc", "def", "\u0301北", "1", ".5", "🇨", "🇳"]
    assert list(wild.pipe(texts)) == [wild(text) for text in texts]


@pytest.mark.parametrize("decoder", ["crf", "softmax"])
def test_every_entity_edge_is_a_word_edge(decoder):
    tagger, rng = Tagger(random_model(scheme="BIO"), "cpu"), random.Random(0)
    texts = ["".join(rng.choices("我想去深圳市北京大学 ab1😀", k=n)) for n in [*range(60), 3000]]
    docs = list(tagger.pipe(texts, decoder, words=True))
    assert sum(len(doc.spans) for doc in docs) > 50
    for doc in docs:
        assert doc.spans == tagger(doc.text, decoder).spans
        assert "".join(word.text for word in doc.words) == "".join(doc.text.split())
        assert {span.start for span in doc.spans} <= {word.start for word in doc.words}
        assert {span.end for span in doc.spans} <= {word.end for word in doc.words}


def test_words_are_written_only_when_asked_for(ner):
    assert "words" not in ner("去北京").as_dict()
    assert [word["text"] for word in ner("去北京", words=True).as_dict()["words"]] == ["去", "北京"]
