import gzip
import json

import pytest

from model import ZitagError
from model.data.audit import audit
from model.data.formats import read_labelled

CLEAN = "李\tB-PER\n明\tI-PER\n在\tO\n\n沪\tB-LOC\n宁\tB-LOC\n"
EXPECTED = [("李明在", [(0, 2, "PER")]), ("沪宁", [(0, 1, "LOC"), (1, 2, "LOC")])]
WORDS = [("李明在", [(0, 2, "WORD"), (2, 3, "WORD")]), ("沪宁", [(0, 1, "WORD"), (1, 2, "WORD")])]


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def each(shape):
    return jsonl(*({"text": text, **shape(text, spans)} for text, spans in EXPECTED))


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "a").write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_labelled(tmp_path / "a", **options)

    return read


FORMS = {
    "bio": CLEAN,
    "spaces": CLEAN.replace("\t", "  ").replace("\n\n", "\n \n\n").rstrip(),
    "csv": CLEAN.replace("\t", ",").replace("\n\n", "\n,\n"),
    "more columns": CLEAN.replace("\t", " n B-NP "),
    "remarks": CLEAN.replace("O\n", "O\t查过\n"),
    "lower case": CLEAN.lower(),
    "docstart": "-DOCSTART- -X- O\n\n" + CLEAN,
    "bioes": CLEAN.replace("I-", "E-").replace("B-LOC", "S-LOC"),
    "iob1": CLEAN.replace("B-PER", "I-PER").replace("B-LOC", "I-LOC", 1),
    "universal ner": "# sent_id = 1\n1\t李明\tB-PER\t-\t-\n2\t在\tO\t-\t-\n\n"
    "# text = 沪宁\n1\t沪\tB-LOC\t-\tx\n2\t宁\tB-LOC\t-\tx\n",
    "msra": "李明/nr 在/o \n沪/ns 宁/ns\n",
    "tokens": jsonl(
        {"tokens": ["李明", "在"], "tags": ["B-PER", "O"]},
        {"tokens": ["沪", "宁"], "ner_tags": ["B-LOC", "B-LOC"]},
    ),
    "doccano": each(lambda _, spans: {"id": 1, "label": spans, "Comments": []}),
    "doccano entities": each(
        lambda _, spans: {
            "entities": [{"start_offset": a, "end_offset": b, "label": x} for a, b, x in spans]
        }
    ),
    "ours": each(
        lambda text, spans: {
            "spans": [{"start": a, "end": b, "label": x, "text": text[a:b]} for a, b, x in spans]
        }
    )
    + jsonl({"line": 3, "text": "", "spans": []}),
    "cluener": jsonl(
        {"text": "李明在", "label": {"PER": {"李明": [[0, 1]]}}},
        {"text": "沪宁", "label": {"LOC": {"宁": [[1, 1]], "沪": [[0, 0]]}}},
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_format_reads_alike_however_it_was_saved(read, form):
    text = FORMS[form]
    assert read(text).examples == EXPECTED
    assert not read(text).notes
    assert read("\ufeff\r\n" + text.replace("\n", "\r\n")).examples == EXPECTED
    assert read(text.encode("gb18030"), encoding="gb18030").examples == EXPECTED


@pytest.mark.parametrize("text", ["李明  在\n沪\u3000宁 \n", "李 B\n明 e\n在 s\n\n沪 S\n宁 S"])
def test_words_and_bare_tags(read, text):
    assert read(text).examples == WORDS


def test_peoples_daily_loses_its_numbers_and_brackets(read):
    text = "19980101-01-001-001/m [中央/n 电视台/n]nt 1/2/m [/w\n"
    spans = [(0, 2, "n"), (2, 5, "n"), (5, 8, "m"), (8, 9, "w")]
    assert read(text).examples == [("中央电视台1/2[", spans)]


@pytest.mark.parametrize("gap", [" ", "\t"])
def test_a_space_a_hash_a_digit_and_a_tags_letter_can_be_the_character(read, gap):
    rows = ["#|O", "7|O", "O|B-X", " |I-X", "S|I-X", "\u3000|O", ",|O"]
    text = "\n".join(rows).replace("|", gap)
    assert read(text).examples == [("#7O S\u3000,", [(2, 5, "X")])]


def test_a_labels_own_spelling_is_kept_and_its_variants_merged(read):
    assert read("甲 B-drug\n乙 B-drug\n丙 B-Drug\n").labels() == {"drug": 3}


def test_the_audit_gives_the_line_of_everything_that_was_changed(read):
    report = audit(read("甲 B-X\n乙 E-X\n丙 E-X\n\n丁 B-X\n戊 O\n"))
    assert "2 texts, 5 characters\n  labels: X 3" in report
    assert "continue no span, read as opening one: 1, at line 3" in report
    assert "no E tag, closed where they stop: 1, at line 6" in report
    dataset = read("\n" + jsonl({"text": "北京大学 ", "label": [[0, 2, "LOC"], [0, 5, "ORG"]]}))
    assert dataset.examples == [("北京大学 ", [(0, 4, "ORG")])]
    assert "left out: 1, at line 2" in audit(dataset)
    assert "trimmed: 1, at line 2" in audit(dataset)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (CLEAN + "京\n", "a, line 7: expected a character"),
        ("char\ttag\n" + CLEAN, "a, line 1: .*title"),
        (CLEAN.encode() + "京\tO".encode("gbk"), "a, line 7: not valid.*--encoding"),
        ("B-PER\t李\nI-PER\t明\n", "line 1: expected a character"),
        ("\n", "holds no sentences"),
        ("我想去深圳市。\n他在北京。\n", "no labels in a format"),
        ("李 PER\n明 PER\n", "no labels in a format"),
        ('[{"text": "a"}]', "JSON array"),
        (FORMS["ours"] + '{"text": ', "line 4: not valid JSON"),
        (jsonl({"text": "北京"}), "line 1: not a labelled record"),
        (jsonl({"text": "北京", "label": [[0, 3, "LOC"]]}), "line 1: .*outside a text of 2"),
        (FORMS["ours"].replace('"end": 2', '"end": 3', 1), "line 1: .*holds '李明在', not '李明'"),
        (jsonl({"tokens": ["a"], "tags": [0]}), "line 1: '0' is no tag"),
        (jsonl({"tokens": ["a"], "tags": []}), "1 tokens but 0 tags"),
        ("李明/nr 在/o 沪\n", "line 1: expected a word, a slash"),
    ],
)
def test_a_bad_file_names_its_line_and_remedy(read, content, words):
    with pytest.raises(ZitagError, match=words):
        read(content)


def test_a_cut_archive_is_an_error(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(CLEAN.encode())[:-12])
    with pytest.raises(ZitagError, match="can't be read"):
        read_labelled(tmp_path / "a.gz")
