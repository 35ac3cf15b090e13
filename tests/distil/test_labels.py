import pytest

from distil import markup
from distil.augment import Augmenter
from distil.conventions import filled, harmonise
from distil.times import with_times


def test_markup_gives_offsets_into_the_plain_text():
    assert markup.parse("{PER 张三}到了{LOC 北京}。") == (
        "张三到了北京。",
        [(0, 2, "PER"), (4, 6, "LOC")],
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("{LOC 江苏省}{LOC 南京市}和{LOC 上海}", "{LOC 江苏省南京市}和{LOC 上海}"),
        ("{LOC 中}{LOC 美}两国的{PER 王}先生", "中美两国的{PER 王}先生"),
        ("{ORG 市委}和{ORG 北京市委}", "市委和{ORG 北京市委}"),
        ("记者（{PER 周莹）}", "记者（{PER 周莹}）"),
        ("{PER 马克（Mark）}", "{PER 马克}（{PER Mark}）"),
        ("{ORG 甲乙（香港）}", "{ORG 甲乙（香港）}"),
    ],
)
def test_a_corpus_is_brought_under_the_conventions(before, after):
    assert harmonise(markup.parse(before)) == markup.parse(after)


def test_filling_never_overlaps_a_gold_span():
    example = markup.parse("{ORG 北京大学}在北京")
    assert filled(example, [(0, 2, "LOC"), (5, 7, "LOC")]).spans == [(0, 4, "ORG"), (5, 7, "LOC")]


@pytest.mark.parametrize(
    "line",
    [
        "他{TIME 去年3月5日下午两点半}到的。",
        "{TIME １９９８年１月}以来",
        "{TIME 2021-07-09 08:30}发车",
        "展期为{TIME 9月6日至10日}。",
        "{TIME 三天后}，他又等了{TIME 两个小时}。",
        "{TIME 2001年}之前",
        "{TIME 上週五}和{TIME 中秋節}",
        "目前，三年级的学生有一点紧张。",
        "据《光明日报》和《夏天》报道，这是建校十周年。",
        "主队以21:19获胜，指数上涨15点。",
        "他在{ORG 五一中学}教书。",
    ],
)
def test_the_grammar_finds_whole_times_and_nothing_else(line):
    wanted = markup.parse(line)
    assert with_times([wanted.relabel({"ORG": "ORG"})]) == [wanted]


def test_a_time_zone_belongs_to_its_time():
    found = with_times([markup.parse("{LOC 北京}时间8月2日开赛")])
    assert found == [markup.parse("{TIME 北京时间8月2日}开赛")]


def test_variations_keep_their_spans_on_the_names():
    example = markup.parse("甲，{PER 约翰·李}在{TIME 3月5日}乙{ORG 某某有限公司}丙。")
    augmenter = Augmenter([example], 1)
    varied = [augmenter.vary(example) for _ in range(300)]
    assert len({text for text, _ in varied}) > 200
    for text, spans in varied:
        company = next(span for span in spans if span[0] == text.index("乙") + 1)
        assert text[company[1]] == "丙" or not "一" <= text[company[1]] <= "龥"
    for text, spans in varied + [augmenter.chat() for _ in range(3000)]:
        assert not set(text) & set("{}")
        edges = [edge for start, end, _ in spans for edge in (start, end)]
        assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
        assert all(text[a:b] == text[a:b].strip() != "" for a, b, _ in spans)
