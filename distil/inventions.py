"""Made-up names and times, of the kinds that old newspapers lack."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from random import Random

from model.data.example import Example

WORDS: dict[str, list[str]] = {
    kind: words.split()
    for kind, words in tomllib.loads(
        Path(__file__).with_name("words.toml").read_text("utf-8")
    ).items()
}
_NUMERALS = ["零", "一", "两", *"三四五六七八九十", "十一", "十二"]


def _written(number: int) -> str:
    """Up to 99, in Chinese numerals."""
    tens, ones = divmod(number, 10)
    digits = ["", *"一二三四五六七八九"]
    return digits[tens] * (tens > 1) + "十" * (tens > 0) + digits[ones]


class Inventor:
    """Draws half of its names from the labelled sentences that it is given."""

    def __init__(self, examples: Iterable[Example], random: Random) -> None:
        self._random = random
        self._met: dict[str, list[str]] = {"PER": [], "LOC": [], "ORG": []}
        for text, spans in examples:
            for start, end, label in spans:
                if label in self._met and 1 < end - start < 12:
                    self._met[label].append(text[start:end])
        self._distinct = {label: sorted(set(names)) for label, names in self._met.items()}

    def word(self, kind: str) -> str:
        return self._random.choice(WORDS[kind]).replace("_", " ")

    def name(self, label: str) -> str:
        if self._met[label] and self._random.random() < 0.5:
            return self._random.choice(self._random.choice([self._met, self._distinct])[label])
        return {"PER": self._person, "LOC": self._place, "ORG": self._organisation}[label]()

    def company(self) -> str:
        city, brand = self.word("cities"), self.word("brand") + self.word("brand")
        trade, form = self.word("trades"), self.word("forms")
        bracketed = self._random.choice(["（{}）", "({})"]).format(city)
        return self._random.choice(
            [city + brand + trade, brand + bracketed + trade, brand + trade + bracketed]
        ) + form  # fmt: skip

    def nickname(self) -> str:
        ending = self._random.choice(["", "", "_", "-"]) + self._random.choice(
            [str(self._random.randrange(3000)), self.word("latin_given")]
        )
        return self.word("nick_starts") + self.word("nick_ends") + ending * self._coin(0.4)

    def typed_date(self) -> str:
        """A date as a program or a hurried person writes it, often with its clock time."""
        pick = self._random.randint
        year, month, day = pick(1985, 2030), pick(1, 12), pick(1, 31)
        mark = self._random.choice("-/.")
        date = self._random.choice(
            [
                f"{year}{mark}{month}{mark}{day}",
                f"{year}{mark}{month:02}{mark}{day:02}",
                f"{year}年{month:02}月{day:02}日",
                f"{month}月{day}号",
            ]
        )
        return date + f" {self._digital()}" * self._coin(0.45)

    def moment(self) -> str:
        pick, day = self._random.randint, self.word("days")
        hour = self._random.choice([str(pick(1, 12)), _NUMERALS[pick(1, 12)]]) + "点"
        clock = self._random.choice([hour, hour + self.word("minutes"), self._digital()])
        part = self.word("dayparts")
        date = self._random.choice([f"{pick(1, 12)}月{pick(1, 31)}", str(pick(1, 31))]) + "号"
        return self._random.choice(
            [
                *[day] * 3,
                *[self.word("periods")] * 3,
                day + part,
                day + part + clock,
                self.word("nights") + clock,
                part + clock,
                clock,
                date + part * self._coin(0.3),
                self.typed_date(),
                self._of_the_calendar(),
                self._of_the_calendar(),
                self.duration() + self._random.choice(["前", "后", "以前", "之后"]),
            ]
        )

    def duration(self) -> str:
        count = self._random.choice(
            [str(self._random.randint(1, 45)), *self._random.choices([*_NUMERALS[1:], "几"], k=2)]
        )
        return self.word("lengths") if self._coin(0.2) else count + self.word("units")

    def number(self) -> str:
        """Digits that look like a date and aren't one."""
        forms = (
            "0##-########",
            "1##-####-####",
            "400-###-####",
            "0###-#######",
            "#.##.#",
            "##-#-###",
        )
        form = self._random.choice([*forms, "1##########", "2##########"])
        return "".join(self._random.choice("0123456789") if c == "#" else c for c in form)

    def _of_the_calendar(self) -> str:
        choice, pick = self._random.choice, self._random.randint
        day, year = pick(1, 30), choice(["今年", "去年", "明年", f"{pick(1990, 2030)}年"])
        month = choice(["正月", "腊月", f"农历{_written(pick(2, 10))}月"])
        return choice(
            [
                *[year * self._coin(0.2) + self.word("festivals")] * 3,
                month + "初" * (day <= 10) + _written(day),
                f"{self.word('reigns')}{_written(pick(2, 30))}年",
                year + choice([f"Q{pick(1, 4)}", f"{_written(pick(1, 4))}季度"]),
            ]
        )

    def _digital(self) -> str:
        pick = self._random.randint
        minute = self._random.choice([0, 30, pick(0, 59)])
        return f"{pick(0, 23):0{pick(1, 2)}}:{minute:02}" + f":{pick(0, 59):02}" * self._coin(0.2)

    def _person(self) -> str:
        surname, given = self.word("surnames"), self.word("given")
        latin, family = self.word("latin_given"), self.word("latin_family")
        return self._random.choice(
            [
                *[surname + given + self.word("given")] * 5,
                *[surname + given] * 2,
                self._random.choice("小老") + surname,
                self._random.choice(["小", "阿", given]) + given,
                latin,
                f"{latin} {family}",
            ]
        )

    def _place(self) -> str:
        city = self.word("cities")
        spot = self.word("brand") + self.word("brand") + self.word("spots")
        return self._random.choice([city, city, self.word("places"), self.word("places"), spot])

    def _organisation(self) -> str:
        return self.company() if self._coin(0.2) else self.word("organisations")

    def _coin(self, chance: float) -> bool:
        return self._random.random() < chance
