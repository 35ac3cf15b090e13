"""Brings any corpus's names under the conventions of docs/conventions.md."""

import re
from collections.abc import Iterable, Iterator

from model.data.example import Example, Labelled

NAMES = {"PER": "PER", "LOC": "LOC", "ORG": "ORG"}
CLUENER = {
    "NAME": "PER",
    "ADDRESS": "LOC",
    "SCENE": "LOC",
    "COMPANY": "ORG",
    "GOVERNMENT": "ORG",
    "ORGANIZATION": "ORG",
}

# A kind of thing, which names no one of them.
_GENERIC = re.compile(
    "(该|本|各|[省市县区镇乡村州地])?(公司|集团|总公司|分公司|博彩公司|商业银行|外资行|银行|中心"
    "|委|党委|党组|政府|人民政府|地方政府|中央政府|中央财政|中央银行|国会|内阁|议会|代表团|筹委会"
    "|常委会|组委会|委员会|管委会|工会|村委会|居委会|街道办|分局|国家队|法院|检察院|公安|警方|部队"
    "|军队|[海陆空]军|派出所|俱乐部|联赛|足彩|博物馆|医院|学校|大学|公园|机场|中央)"
    "|.{2,4}(机关|部门)|(党的|中共)?[一二三四五六七八九十]+(大|届.{0,3}全会)"
)
_PAIRS = {"（": "）", "(": ")", "“": "”", "《": "》", "「": "」"}
_EDGES = "".join([*_PAIRS, *_PAIRS.values(), "@＠#，,。、：:；; "])
_GLOSSED = re.compile(r"([^（(]+)[（(]([A-Za-z][^（()）]*)[）)]?")


def harmonise(example: Example) -> Example:
    text = example.text
    spans: list[Labelled] = []
    for start, end, label in (part for span in example.spans for part in _parts(text, *span)):
        if label != "PER" and (end - start == 1 or _GENERIC.fullmatch(text, start, end)):
            continue
        if label == "LOC" and spans and spans[-1][1:] == (start, "LOC"):
            start = spans.pop()[0]
        spans.append((start, end, label))
    return Example(text, spans)


def filled(example: Example, more: Iterable[Labelled]) -> Example:
    """Adds those spans that overlap none already there."""
    spans = list(example.spans)
    for start, end, label in more:
        if all(end <= a or b <= start for a, b, _ in spans):
            spans.append((start, end, label))
    return Example(example.text, sorted(spans))


def _parts(text: str, start: int, end: int, label: str) -> Iterator[Labelled]:
    """A name and its Latin gloss are two names, and stray punctuation belongs to neither."""
    glossed = _GLOSSED.fullmatch(text, start, end)
    for a, b in [glossed.span(1), glossed.span(2)] if glossed else [(start, end)]:
        while a < b and text[a] in _EDGES and not _paired(text[a : b - 1], _PAIRS.get(text[a])):
            a += 1
        opener = {close: opening for opening, close in _PAIRS.items()}
        while a < b and text[b - 1] in _EDGES and not _paired(text[a:b], opener.get(text[b - 1])):
            b -= 1
        if a < b:
            yield a, b, label


def _paired(inside: str, partner: str | None) -> bool:
    return partner is not None and partner in inside
