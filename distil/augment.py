"""Makes tidy sentences look like today's text, and writes chat from templates."""

import re
from collections.abc import Sequence
from pathlib import Path
from random import Random

from distil.inventions import Inventor
from distil.markup import joined, named, parse, plain, rewritten
from distil.times import TIME
from model.data.example import Example

_TEMPLATES = Path(__file__).with_name("chat.txt").read_text("utf-8").splitlines()
_DATE = re.compile(r".*月.+日.*")
_PUNCTUATION = re.compile("[，。！？；、]")


class Augmenter:
    def __init__(self, examples: Sequence[Example], seed: int) -> None:
        self._random = Random(seed)
        self._invent = Inventor(examples, self._random)

    def vary(self, example: Example) -> Example:
        """Other names and date formats, looser punctuation, and sometimes a post's trimmings."""
        comma = self._random.choice([None, None, None, " ", "", ","])
        varied = rewritten(
            example,
            lambda text: text if comma is None else _PUNCTUATION.sub(comma, text),
            self._other,
        )
        return self._as_post(varied) if self._random.random() < 0.35 else _unstopped(varied)

    def chat(self) -> Example:
        parts: list[Example] = []
        for _ in range(self._random.choice([1, 1, 2, 2, 3])):
            if parts:
                parts.append(plain(self._invent.word("joints")))
            parts.append(parse(self._random.choice(_TEMPLATES), self._slot))
        if self._random.random() < 0.5:
            return self._as_post(joined(parts))
        return joined([*parts, plain(self._random.choice(["", "", "", "。", "！", "~", "…"]))])

    def _slot(self, kind: str) -> Example:
        if kind in ("WHEN", "LONG"):
            return named(self._invent.moment() if kind == "WHEN" else self._invent.duration(), TIME)
        if kind == "SURNAME":
            return named(self._invent.word("surnames"), "PER")
        if kind == "COMPANY":
            return named(self._invent.company(), "ORG")
        if kind == "NUMBER":
            return plain(self._invent.number())
        if kind == "N":
            return plain(str(self._random.randint(1, self._random.choice([9, 30, 999]))))
        if kind in ("PER", "LOC", "ORG"):
            return named(self._invent.name(kind), kind)
        return plain(self._invent.word(kind.lower()))

    def _other(self, name: str, label: str) -> Example:
        chance = self._random.random()
        if label == TIME:
            if _DATE.fullmatch(name) and chance < 0.6:
                name = self._invent.typed_date()
        elif "·" in name:
            name = name.replace("·", self._random.choice("···•・‧."))
        elif name.endswith("有限公司") and chance < 0.5:
            name = self._invent.company()
        elif len(name) > 1 and label in ("PER", "LOC", "ORG") and chance < 0.3:
            name = self._invent.name(label)
        return named(name, label)

    def _as_post(self, example: Example) -> Example:
        random, word = self._random, self._invent.word
        body = rewritten(
            _unstopped(example),
            str,
            lambda name, label: joined(
                [named(name, label), plain(word("emoji") * (random.random() < 0.08))]
            ),
        )
        openings = ["", "", "", "#{TOPICS}#", "#{LOC}{TOPICS}#", "#{PER}#", "回复@{AT}:", "@{AT} "]
        endings = ["", "{EMOJI}", "{EMOJI}{EMOJI}", " @{AT}", "//@{AT}:{REPLIES}", " #{TOPICS}#"]
        endings += ["{EMOJI}", " 我在:{LINK}", " {LINK}", "（分享自@{ORG}）", "{JOINTS}{REPLIES}"]
        opening, ending = (parse(random.choice(x), self._trimming) for x in (openings, endings))
        return joined([opening, body, ending])

    def _trimming(self, kind: str) -> Example:
        if kind == "LINK":
            code = "".join(self._random.choices("abcdefhkmqrstwxyzABCDRZ0123456789", k=7))
            return plain(f"http://t.cn/{code}")
        if kind == "AT":
            if self._random.random() < 0.4:
                return named(self._invent.nickname(), "PER")
            return self._slot(self._random.choice(["PER", "PER", "PER", "ORG"]))
        return self._slot(kind)


def _unstopped(example: Example) -> Example:
    """Corpora end every sentence with a stop, so a network would never see a name come last."""
    text, spans = example
    return Example(text[: max([len(text.rstrip("。，, ")), *(end for _, end, _ in spans)])], spans)
