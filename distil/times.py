"""Labels TIME by a grammar, since no corpus follows docs/conventions.md.

An expression is a chain of parts, such as 去年, 3月, 5日 and 下午. Its ends must be word edges,
which keeps 明天 out of 说明天气, and 三年 out of 三年级.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from model import load
from model.data.example import Example, Labelled
from model.text import Folding

TIME = "TIME"

_HAN = "〇○零一二三四五六七八九十廿"
_COUNT = rf"(?:\d+(?:\.\d+)?[万亿]?|[{_HAN}两几数百千][{_HAN}两几百千万]*)"
_SMALL = rf"(?:\d{{1,2}}|[{_HAN}两]{{1,3}})"
_TO = r"(?: ?[-~—–―─]{1,2} ?|至|到)"
_YEAR = r"(?:1\d|20)\d\d"
_MONTH, _DAY = r"(?:1[0-2]|0?[1-9])", r"(?:3[01]|[12]\d|0?[1-9])"
_REIGNS = (
    "民国|洪武|永乐|宣德|成化|弘治|正德|嘉靖|隆庆|万历|天启|崇祯|顺治|康熙|雍正|乾隆|嘉庆|道光|咸丰"
    "|同治|光绪|宣统|贞观|开元|天宝|建安|明治|大正|昭和|平成|令和"
)
_UNIT = (
    "(?:多?个多?半?(?:月|星期|礼拜|小时|钟头|季度|世纪|工作日|交易日|晚上|昼夜)"
    f"|[多余来]?(?:年[半多]?|周|星期|天半?(?:{_SMALL}[夜晚])?|小时|分多?钟|秒钟?|昼夜))"
)
_LENGTH = rf"(?:(?:{_COUNT}{_TO})?{_COUNT}|半){_UNIT}(?:零?{_SMALL}(?:个月|天|分钟?|秒))?"
_MINUTES = rf"(?:{_SMALL}分(?:{_SMALL}秒)?|[0-5]\d|半钟?|[一三]刻|多?钟|整)"

# Each of these is a time by itself.
_WHOLE = [
    rf"(?:公元前?|西元前?|前(?=\d{{3}}))?(?:{_YEAR}{_TO})?{_COUNT}(?:年度?|财年|学年)",
    rf"清?(?:{_REIGNS})(?:(?:元|{_SMALL})年|年间|初年|末年|时期)",
    rf"(?:公元前)?(?:{_SMALL}{_TO})?{_SMALL}世纪|[上本下]个?世纪",
    rf"(?:{_COUNT}(?:{_TO}|、))?{_COUNT}年代",
    rf"(?:农历|阴历)?闰?(?:(?:{_SMALL}(?:{_TO}|、))?{_SMALL}|[正腊元])月份?",
    rf"{_SMALL}(?:{_TO}{_SMALL})?日",
    rf"{_YEAR}([-/.]){_MONTH}\1{_DAY}(?!\d)|{_YEAR}[-/]{_YEAR}(?!\d)",
    r"(?<![以分\d:])(?:2[0-4]|[01]?\d):[0-5]\d(?::[0-5]\d)?(?![\d:]|战胜|击败|不敌|领先)",
    rf"(?:{_SMALL}{_TO})?{_SMALL}[点时]{_MINUTES}",
    r"(?<![涨跌了报])(?:2[0-4]|[01]?\d|零)(?:时|点(?!建议|意见|要求))",
    "(?:上上?|下下?|本|这|每)?个?(?:周|星期|礼拜)[一二三四五六日天末]",
    "大?[前后]天|[今昨明当次翌同][天日晚]|[今昨明次][早晨]|[今昨当]夜|今明两[天年]|今[春夏秋冬]",
    "[今去明前后同次翌]年|[上本]年度?|[上下]半[年月]|[年月][初底末]|年中|[本同当次]月|[上中下]旬",
    "(?:上上?|下下?|这)(?:个?(?:月|星期|礼拜|季度)|周)|本(?:周|季度)|第?[一二三四1-4]季度",
    "凌晨|清晨|早晨|早上|上午|中午|午后|下午|傍晚|晚上|晚间|夜间|夜里|夜晚|深夜|半夜|午夜|白天",
    "[春夏秋冬][天季]|[暑寒]假|暑期",
    "(?:春节|元旦|除夕夜?|元宵节|清明节|端午节?|中秋节?|国庆节?|重阳节|七夕节?|圣诞[节夜]?|平安夜"
    "|(?:劳动|情人|儿童|妇女|教师|母亲|父亲|感恩|万圣|复活|愚人|建军|青年|植树|腊八)节|五一|双十一"
    "|双11|大年[三初][十一二三四五六七]|立[春夏秋冬]|[冬夏]至|[春秋]分|惊蛰|谷雨|芒种|处暑|霜降)"
    "(?:假期|小?长假|黄金周|前夕)?",
    "[秦汉晋隋唐宋辽元明清商][朝代]|[南北]宋|[东西][汉晋周]|南北朝|明末清初|[唐宋元明清][初末]"
    "|(?:春秋战国|春秋|战国|三国|明清|唐宋)时[期代]",
    rf"(?:最近|过去|未来|今后|近|前|第)?{_LENGTH}",
    rf"(?!{_YEAR}|[{_HAN}]{{4}}年)近?{_LENGTH}[以之]?[前后]",
]
# These need a part before them.
_FOLLOWING = [
    rf"{_SMALL}号|初[{_HAN}]|[十廿][{_HAN}]|{_SMALL}[点时]多?",
    r"[初中末后晚早时]期|[中末]叶|[初末]年|q[1-4](?!\d)|[初末底晚晨早夜许春夏秋冬](?!些)",
]
# And these, a part after them.
_LEADING = [rf"(?:北京|当地|美东|美国东部|台北|香港|东京)时间|农历|{_SMALL}号|[早晚](?=\d)"]

_CANDIDATE = re.compile(
    "(?<![0-9a-z.])(?:" + "|".join(_WHOLE + _LEADING).replace(r"\1", "[-/.]") + ")"
)
_FIRST, _NEXT = ([*map(re.compile, _WHOLE + more)] for more in (_LEADING, _FOLLOWING))
_UNFINISHED = re.compile("|".join([*_LEADING, "[早晚]"]))
_JOINT = re.compile(rf"{_TO}| (?=\d)")
_VAGUE = re.compile("(?<=[有这那每某哪的同新])一[天年]|一日|[百千万]年|四周|一时半")
_SURE_END = re.compile(r"(?:\d|\d{4}年|月\d\d?日)\Z")  # whatever the segmenter says
_TITLE = re.compile("《[^《》]*》")


def with_times(examples: Iterable[Example]) -> list[Example]:
    """A time replaces a name inside it, as in 北京时间8点, and else gives way to names."""
    examples = list(examples)
    docs = load("seg", "cpu").pipe(example.text for example in examples)
    result = []
    for (text, spans), doc in zip(examples, docs, strict=True):
        edges = {edge for word in doc.spans for edge in (word.start, word.end)}
        titles = [found.span() for found in _TITLE.finditer(text)]
        for time in _find(_folding()(text), edges):
            start, end, _ = time
            met = [s for s in spans if s[0] < end and start < s[1]]
            inside = all(start <= a and b <= end and b - a < end - start for a, b, _ in met)
            if inside and not any(a < start < b for a, b in titles):
                spans = [*(span for span in spans if span not in met), time]
        result.append(Example(text, sorted(spans)))
    return result


@cache
def _folding() -> Folding:
    return Folding.build(digits=False)


def _find(text: str, edges: set[int]) -> Iterator[Labelled]:
    position = 0
    while found := _CANDIDATE.search(text, position):
        start, end = found.start(), 0
        if start in edges or text[start].isdecimal():
            ends = (e for e in _ends(text, start) if e in edges or _SURE_END.search(text, start, e))
            end = max(ends, default=0)
        if end and not any(part.fullmatch(text, start, end) for part in (_VAGUE, _UNFINISHED)):
            yield start, end, TIME
        position = max(end, start + 1)


def _ends(text: str, start: int) -> set[int]:
    """Every place where a chain from `start` could end."""
    ends: set[int] = set()
    waiting = [(start, _FIRST)]
    while waiting:
        position, parts = waiting.pop()
        for end in {found.end() for part in parts if (found := part.match(text, position))} - ends:
            ends.add(end)
            waiting.append((end, _NEXT))
            if joint := _JOINT.match(text, end):
                waiting.append((joint.end(), _NEXT[:-1]))
    return ends
