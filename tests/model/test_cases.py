"""Kinds of input that trip taggers, on the shipped default. Each kind has more than one text."""

import gc
import tracemalloc

import pytest

from distil.markup import parse
from tests.support import places


@pytest.mark.parametrize(
    "line",
    [
        "{TIME 明天}我想去{LOC 深圳市}",
        # characters that shift offsets
        "{PER 林晓舟}😀在{LOC 杭州}",
        "𠮷😀😀{PER 赵丽华}住在{LOC 南宁}",
        "㈱…(´▽｀)去{LOC 杭州}",
        "ﬁ…①我到{LOC 昆明}了",
        # brackets in a company
        "{ORG 青禾（苏州）精密机械有限公司}",
        "他在{ORG 迈腾软件(大连)有限公司}上班",
        # foreign names
        "{PER 约翰·史密斯}说",
        "作者是{PER 玛丽•安德森}",
        # dates as typed today
        "{TIME 2024/3/5 14:30}开会，8成人到",
        "{TIME 2019-12-01 9:05}发货，已完成3成",
        # either script
        "她在{ORG 臺灣大學}讀書",
        "她在{ORG 台湾大学}读书",
        "{PER 陳國華}從{LOC 廣州}回來了",
        # whitespace
        " \t\u3000 ",
        "\u3000 {LOC 北京} \t",
    ],
)
def test_spans(ner, line):
    text, spans = parse(line)
    assert places(ner(text)) == spans


def test_memory_is_flat_over_different_lines(ner):
    def held_after(first, count):
        lines = (f"{chr(0x4E00 + n % 20_000)}{n}号去北京" for n in range(first, first + count))
        assert sum(1 for _ in ner.pipe(lines)) == count
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = held_after(0, 5_000)
        assert held_after(5_000, 50_000) - before < 200_000
    finally:
        tracemalloc.stop()
