import json
import pickle
import random

import pytest

from model import Tagger, load
from model.dictionary.matcher import Matcher
from tests.support import engine_input, places, random_model, run


def found(tagger, text):
    return [(span.text, span.label) for span in tagger(text).spans]


def test_the_matcher_finds_what_brute_force_does():
    rng = random.Random(0)
    terms = sorted(
        {"".join(rng.choices("甲乙丙\U00020000", k=rng.randint(1, 5))) for _ in range(90)}
    )
    texts = ["".join(rng.choices("甲乙丙丁\U00020000", k=rng.randint(1, 30))) for _ in range(50)]
    codes, shapes, offsets = engine_input(texts)
    expected = [
        [origin + start, origin + end, terms.index(text[start:end])]
        for text, origin in zip(texts, offsets, strict=False)
        for start in range(len(text))
        for end in range(start + 1, len(text) + 1)
        if text[start:end] in terms
    ]
    matcher = Matcher((term, number) for number, term in enumerate(terms))
    assert matcher(codes, shapes, offsets).tolist() == expected


def test_an_unknown_name_is_found_and_a_label_may_be_new(ner):
    text = "大家都说知行合一的药里有阿司匹林"
    tagger = ner.with_dictionary({"知行合一": "ORG", "阿司匹林": "DRUG"})
    assert found(ner, text) == []
    assert found(tagger, text) == [("知行合一", "ORG"), ("阿司匹林", "DRUG")]
    assert tagger.labels == (*ner.labels, "DRUG")
    assert pickle.loads(pickle.dumps(tagger))(text) == tagger(text)
    assert places(tagger.readings(text, 2)[0][0]) == places(tagger(text))


@pytest.mark.parametrize(
    ("term", "text"),
    [("华为", "中华为此自豪"), ("和服", "我们提供产品和服务"), ("北京", "他在北京大学读书")],
)
def test_a_term_inside_other_words_fires_only_when_strict(ner, term, text):
    assert (term, "ORG") not in found(ner.with_dictionary({term: "ORG"}), text)
    assert (term, "ORG") in found(ner.with_dictionary({term: "ORG"}, strict=True), text)


def test_entries_may_hold_spaces_and_later_files_win(tmp_path):
    (tmp_path / "a").write_text("New York 办事处\tLOC\n", "utf-8")
    (tmp_path / "b").write_text("new york 辦事處,ORG\n", "utf-8")
    files = "--dictionary", tmp_path / "a", "--dictionary", tmp_path / "b"
    (span,) = json.loads(run("model", "tag", "他在New York 办事处上班", *files).stdout)["spans"]
    assert (span["text"], span["label"]) == ("New York 办事处", "ORG")


def test_digits_must_match_and_no_latin_word_is_cut(ner):
    tagger = ner.with_dictionary({"型号737": "X", "ai": "X"}, strict=True)
    spans = found(tagger, "型号787，型号７３７，型号7370，said，AI")
    assert [text for text, label in spans if label == "X"] == ["型号７３７", "AI"]


def test_a_term_becomes_one_word(ner):
    text, terms = "他在研究量子纠缠态", {"量子纠缠态": "n"}
    assert ("量子纠缠态", "WORD") not in found(load("seg"), text)
    assert ("量子纠缠态", "WORD") in found(load("seg", dictionary=terms), text)
    doc = ner.with_dictionary(terms)(text, words=True)
    assert (doc.spans, doc.words[-1].text) == ([], "量子纠缠态")


@pytest.mark.parametrize("scheme", ["BIO", "BIOES"])
@pytest.mark.parametrize("decoder", ["crf", "softmax"])
def test_strict_forces_every_match_on_any_weights_alone_or_batched(scheme, decoder):
    terms = {"甲 乙": "NEW", "丙": "PER", "丁丁丁戊": "LOC"}
    tagger = Tagger(random_model(scheme=scheme), "cpu").with_dictionary(terms, strict=True)
    rng = random.Random(1)
    texts = ["".join(rng.choices([*terms, *"北京上海，"], k=k)) for k in [*range(40), 900]]
    for text, doc in zip(texts, tagger.pipe(texts, decoder), strict=True):
        assert doc == tagger(text, decoder)
        for term, label in terms.items():
            assert sum(s[2:] == (label, term, 1) for s in doc.spans) == text.count(term)
