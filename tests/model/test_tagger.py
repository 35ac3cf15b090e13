import itertools
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import torch

from model import Tagger, ZitagError, load, pieces, shipped_models
from tests.support import ENVIRONMENT, SENTENCES, places, random_model

AWKWARD = [
    *"北京王明。！ \t\n\u3000\u2028\x00㈱…İßＡ１臺\ud800",
    "😀",
    "👨‍👩‍👧",
    "e\u0301",
    "7.",
    "1\ufe0f\u20e3",
]


@pytest.fixture(scope="module", params=["BIOES", "BIO"])
def wild(request):
    return Tagger(random_model(scheme=request.param), "cpu")


def random_texts(count, longest, seed=0):
    rng = random.Random(seed)
    return [
        "".join(
            rng.choice(AWKWARD) if rng.random() < 0.8 else chr(rng.randrange(0x110000))
            for _ in range(rng.randrange(longest))
        )
        for _ in range(count)
    ]


@pytest.mark.parametrize("decoder", ["crf", "softmax"])
def test_offsets_point_into_the_callers_string_under_random_unicode(wild, decoder):
    texts = random_texts(400, 40)
    docs = list(wild.pipe(texts, decoder))
    assert [doc.text for doc in docs] == texts
    assert sum(len(doc.spans) for doc in docs) > 20
    for doc in docs:
        done = 0
        for span in doc.spans:
            assert done <= span.start < span.end
            assert doc.text[span.start : span.end] == span.text == span.text.strip()
            assert 0 < span.score <= 1
            assert not set(span.text) & set("😀👩\n\u20e3")
            assert "\u0301" not in (span.text[0], doc.text[span.end : span.end + 1])
            done = span.end


def test_spans_dont_depend_on_neighbours_in_a_batch(wild):
    texts = random_texts(1500, 40) + SENTENCES
    assert list(wild.pipe(texts)) == [wild(text) for text in texts]


def test_the_crf_never_takes_an_illegal_transition_though_softmax_does(wild):
    def illegal(piece, path):
        return np.isinf(piece.transitions[[-1, *path], [*path, -1]]).sum()

    explained = [piece for text in random_texts(100, 40) for piece in wild.explain(text)]
    assert not any(illegal(piece, piece.crf) for piece in explained)
    assert any(illegal(piece, piece.softmax) for piece in explained)


def test_windows_of_a_long_text_join_without_overlap_on_any_threads(wild):
    text = "".join(random.Random(0).choices("我想去深圳市王小明在北京大学", k=70_000))
    doc = wild(text)
    assert all(a.end <= b.start for a, b in itertools.pairwise(doc.spans))
    assert doc.spans[-1].end > len(text) - pieces.WINDOW
    assert Tagger(random_model(scheme=wild._engine.scheme.name), "cpu", threads=3)(text) == doc


def test_no_entity_is_lost_or_doubled_at_a_windows_edge(ner):
    doc = ner("他昨天去了上海市，见到了朋友们，大家都很高兴，" * 400)
    assert [span.text for span in doc.spans] == ["昨天", "上海市"] * 400


def test_a_place_after_100000_characters_with_no_full_stop_is_found(ner):
    assert places(ner("我们一起吃饭，" * 14_300 + "然后去了杭州"))[-1] == (100_104, 100_106, "LOC")


def test_pipe_is_lazy_ordered_and_keeps_blanks(ner):
    docs = itertools.islice(ner.pipe(itertools.cycle(["", "去北京", " \t\u3000", "去上海"])), 4)
    assert [[span.text for span in doc.spans] for doc in docs] == [[], ["北京"], [], ["上海"]]
    assert next(ner.pipe(itertools.repeat(""))).spans == []


@pytest.mark.parametrize("name", ["attention-bqrnn", "bilstm"])
def test_threads_and_pickles_give_the_same_spans(name):
    tagger, texts = Tagger(random_model(name), "cpu"), random_texts(200, 40)
    expected = [tagger(text) for text in texts]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tagger, texts)) == expected
    assert [*map(pickle.loads(pickle.dumps(tagger)), texts)] == expected
    many = Tagger(random_model(name), "cpu", threads=3).pipe(texts * 20)
    assert [places(doc) for doc in many] == [places(doc) for doc in expected] * 20


@pytest.mark.parametrize("name", [name for name in shipped_models() if name != "seg"])
def test_shipped_weights_find_plain_entities(name):
    tagger = load(name, "cpu")
    found = tagger("北京大学教授王小明在巴黎会见了联合国的代表。").spans
    assert [(span.text, span.label) for span in found] == [
        ("北京大学", "ORG"), ("王小明", "PER"), ("巴黎", "LOC"), ("联合国", "ORG"),
    ]  # fmt: skip
    assert (3, 6, "LOC") in places(tagger("我想去深圳市"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"model": "nre"}, "unknown model 'nre'; use ner"),
        ({"device": "tpu"}, "unknown device"),
        ({"device": f"cuda:{torch.cuda.device_count()}"}, "isn't available"),
        ({"threads": 0}, "1 or more"),
    ],
)
def test_bad_arguments_name_their_remedy(options, words):
    with pytest.raises(ZitagError, match=words):
        load(**options)


def test_a_wrong_decoder_or_type_is_refused_at_once(ner):
    with pytest.raises(ZitagError, match="use crf or softmax"):
        ner.pipe([], "viterbi")
    with pytest.raises(TypeError, match="use pipe"):
        ner(["北京"])
    with pytest.raises(TypeError, match="call the tagger"):
        ner.pipe("北京")


def test_tagging_imports_nothing_heavy_and_turns_telemetry_off():
    script = (
        "import model, os, sys; model.load(device='cpu')('北京');"
        "print({'gradio', 'apache_beam', 'gensim', 'torch'} & set(sys.modules),"
        "os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    environment = ENVIRONMENT | {"ORT_DISABLE_TELEMETRY": "0"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment).split() == [
        b"set()", b"1",
    ]  # fmt: skip


def test_an_entity_can_hold_a_latin_word_but_not_start_inside_one(wild):
    spans = [
        span
        for doc in wild.pipe(f"{c}ab{d}" for c in "去北京王" for d in "大学市")
        for span in doc.spans
    ]
    assert any("ab" in span.text for span in spans)
    assert not any(span.text.startswith("b") for span in spans)


def test_readings_differ_and_their_chances_add_up_to_a_spans_score(wild):
    text = "上海。好"
    readings = wild.readings(text, 1000)
    assert readings[0][0] == wild(text)
    assert len({tuple(places(doc)) for doc, _ in readings}) == len(readings)
    assert sum(chance for _, chance in readings) == pytest.approx(1, abs=1e-3)
    span = next(doc.spans[0] for doc, _ in readings if doc.spans)
    total = sum(chance for doc, chance in readings if span[:3] in places(doc))
    assert total == pytest.approx(span.score, abs=1e-3)
    with pytest.raises(ZitagError, match="split the text"):
        wild.readings("好" * 600)
