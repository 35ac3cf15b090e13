import csv
import itertools
import json
import re
import string
from dataclasses import replace
from html import unescape

import numpy as np
import pytest

from demo import examples, words
from demo.answers import Question, answer
from demo.files import MAX_FILE, tag_file
from demo.models import Choice, Models
from demo.views.attention import attention
from demo.views.decoders import apart, compare
from demo.views.heatmap import heatmap
from demo.views.paths import illegal_moves
from demo.views.reasons import reasons
from demo.words import Words
from model import Doc, Explanation, Span, load, shipped_models, store
from tests.support import random_model

SAY = Words()
NO = -np.inf
MATRIX = np.array([[1, 0.5, NO, 0], [0, -1, 2, 0], [0, -2, 1, 0], [0, 0, NO, NO]])
SCORES = np.array([[3, 0, 0], [0, 1, 1.5], [0, 0.5, 0]], np.float32)
PIECE = Explanation(
    0, "去<京", ("O", "B-<X>", "I-<X>"), MATRIX, crf=[0, 1, 2], softmax=[0, 2, 2],
    emissions=SCORES, logits=SCORES, attention=np.array([0.5, 0.3, 0.2]),
)  # fmt: skip


@pytest.fixture(scope="module")
def models():
    return Models("ner", "cpu")


def text_of(html):
    return unescape(re.sub("<style>.*?</style>|<.*?>", "", html))


def test_markup_in_text_and_labels_stays_text():
    doc = Doc("<img>北京<img>", [Span(3, 8, '"><img>', "g>北京<", 0.5)])
    assert "<img" not in doc._repr_html_()
    assert text_of(doc._repr_html_()) == doc.text
    views = compare(PIECE, "crf", SAY), apart(PIECE, 0, False, SAY), heatmap(PIECE, SAY)
    assert not re.search("<X|<京|<<|<:", "".join([*views, attention(PIECE, SAY)]))


@pytest.mark.parametrize(
    ("softmax", "says"),
    [
        ([0, 2, 2], "At “<”, softmax takes O → I-<X>, which is illegal; .* 0.50 lower"),
        ([0, 1, 1], "At “京”, .* lead by 0.5 .* cost 3.0 more: B-<X> → B-<X> scores -1.0, .*2.0"),
        ([1, 1, 2], r"At “去”, both paths are legal .* by 3.0, and the transitions add \+1.5"),
        ([0, 1, 2], "agree on every character"),
    ],
)
def test_the_reason_is_worked_out_from_the_scores(softmax, says):
    assert re.search(says, text_of(reasons(replace(PIECE, softmax=softmax), SAY)))


@pytest.mark.parametrize(("scale", "mask"), [(0, False), (0, True), (0.1, False), (1, True)])
def test_decoding_with_scaled_transitions_matches_brute_force(scale, mask):
    moves = np.where(np.isinf(MATRIX), NO if mask else 0, scale * np.nan_to_num(MATRIX))
    totals = {
        path: SCORES[range(3), path].sum() + moves[[3, *path], [*path, 3]].sum()
        for path in itertools.product(range(3), repeat=3)
    }
    expected = np.zeros((3, 3))
    for path, total in totals.items():
        expected[range(3), path] += np.exp(total)
    path, probabilities = PIECE.decode(scale, mask)
    assert totals[tuple(path)] == max(totals.values())
    assert probabilities == pytest.approx(expected / expected[0].sum(), abs=1e-6)


def test_the_heatmap_outlines_the_cells_that_the_path_takes():
    svg = heatmap(PIECE, SAY)
    assert svg.count('"zt-forbidden"') == 3

    def corners(pattern):
        return {(float(x) // 4, float(y) // 4) for x, y in re.findall(pattern, svg)}

    taken = "start → O|O → B-&lt;X&gt;|B-&lt;X&gt; → I-&lt;X&gt;|I-&lt;X&gt; → end"
    cells = corners(rf'<title>(?:{taken}):[^<]*</title><rect x="([\d.]+)" y="([\d.]+)"')
    assert len(cells) == 4
    assert corners(r'<rect x="([\d.]+)" y="([\d.]+)"[^>]*"zt-taken"') == cells


def test_a_model_with_many_labels_draws_only_some_tags(tmp_path):
    store.write(random_model(labels=tuple(f"L{n}" for n in range(60))), tmp_path)
    (piece,) = load(tmp_path, "cpu").explain("我想去深圳市")
    for view in heatmap(piece, SAY), compare(piece, "softmax", SAY):
        assert "21 of the model's 241 tags" in text_of(view)


def test_the_decoders_still_part_on_their_examples(ner):
    pieces = [ner.explain(text)[0] for text in examples.DIFFERING]
    assert all(piece.crf != piece.softmax for piece in pieces)
    assert all(illegal_moves(piece, piece.softmax) for piece in pieces)
    assert any("transitions cost" in reasons(piece, SAY) for piece in pieces)


@pytest.mark.parametrize("name", shipped_models())
def test_every_shipped_model_fills_every_view(models, name):
    text = f"\n好。{examples.DIFFERING[0]}"
    views = answer(models, Question(text, Choice(name), why=True, inside=True), Words(True))
    assert all(views.values())
    assert "zt-card" in views["measured"]


def test_both_languages_fill_in_the_same_values():
    for pair in words._PAIRS.values():
        english, chinese = ({f[1] for f in string.Formatter().parse(x)} - {None} for x in pair)
        assert english == chinese


def test_a_bad_dictionary_is_named_and_the_text_is_still_tagged(models):
    html = answer(models, Question("去北京", Choice("ner", dictionary="a\n" + "长" * 99)), SAY)
    assert "line 2" in html["entities"]
    assert "<mark" in html["entities"]


def test_a_file_as_people_save_it(models, ner):
    def tagged(content, encoding="UTF-8", kind="jsonl", **choice):
        return tag_file(models, Choice("ner", **choice), "<a>", content, encoding, kind, SAY)

    lines = ["去北京\u2028", "", "=1+1", "去上海"]
    expected = [{"line": n, **doc.as_dict()} for n, doc in enumerate(ner.pipe(lines), 1)]
    text = "{}\r\n{}\r{}\n{}\n".format(*lines)
    for codec, name in ("utf-8-sig", "UTF-8"), ("gb18030", "GB18030 (GBK)"), ("utf-16", "UTF-16"):
        assert [*map(json.loads, tagged(text.encode(codec), name).content.splitlines())] == expected
    table = tagged(text.encode(), kind="csv", dictionary="=1+1,SUM", strict=True).content
    assert table.startswith(b"\xef\xbb\xbfline,")
    assert [row[4] for row in csv.reader(table.decode().splitlines())][1:] == [
        "北京",
        "'=1+1",
        "上海",
    ]
    assert "&lt;a&gt;, line 3" in tagged(b"\xef\xbb\xbfa\r\n\r\xb1").message
    assert "batch.run" in tagged(b"a" * (MAX_FILE + 1)).message
