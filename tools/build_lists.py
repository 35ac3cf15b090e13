"""Builds weights/lists from its sources (docs/training.md says where to get them).

    pip install OpenCC
    python tools/build_lists.py data/gazetteers

Models refer to a gazetteer by name, so a released one never changes: give the next a new name.
"""

import argparse
import gzip
from collections import defaultdict
from pathlib import Path

from opencc import OpenCC

LISTS = Path(__file__).resolve().parent.parent / "weights" / "lists"
NAME = "gazetteer-1"
LONGEST = 16

JIEBA_CLASSES = {"nr": "person", "nrfg": "person", "nrt": "foreign", "ns": "place", "nt": "org"}
JIEBA_CLASSES |= {"nz": "proper", "j": "proper", "n": "noun"}
FILE_CLASSES = {
    "famous": ["thuocl_lishimingren"],
    "region": ["cn_provinces", "cn_cities", "cn_areas"],
    "locality": ["thuocl_diming", "cn_streets"],
    "company": ["company_short"],
    "noun": ["thuocl_animal", "thuocl_food", "thuocl_medical", "thuocl_it", "thuocl_caijing"],
    "word": ["thuocl_chengyu"],
    "surname": ["surnames"],
}


def read(folder: Path, name: str) -> list[str]:
    return gzip.decompress((folder / f"{name}.gz").read_bytes()).decode("utf-8-sig").splitlines()


def gazetteer(folder: Path) -> dict[str, set[str]]:
    classes: dict[str, set[str]] = defaultdict(set)
    for line in read(folder, "jieba_dict.tsv"):
        word, _, part_of_speech = line.split("\t")
        classes[JIEBA_CLASSES.get(part_of_speech, "word")].add(word)
    for name, files in FILE_CLASSES.items():
        for file in files:
            classes[name].update(word.strip() for word in read(folder, f"{file}.txt"))
    # Nearly any two characters are some company's name, so those say nothing.
    shortest = defaultdict(lambda: 2, surname=1, company=3)
    return {
        name: {word for word in words if shortest[name] <= len(word) <= LONGEST}
        for name, words in classes.items()
    }


def traditional() -> dict[str, str]:
    """Each ideograph's simplified form, followed until it stops changing."""
    taiwan, hong_kong = OpenCC("tw2s"), OpenCC("hk2s")
    pairs = {}
    for char in map(chr, [*range(0x3400, 0xA000), *range(0x20000, 0x2A6E0)]):
        simple = char
        for _ in range(3):
            simple = hong_kong.convert(taiwan.convert(simple))
        if simple != char and len(simple) == 1:
            pairs[char] = simple
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gazetteers", type=Path)
    folder = parser.parse_args().gazetteers
    (LISTS / NAME).mkdir(parents=True, exist_ok=True)
    for name, words in gazetteer(folder).items():
        text = "".join(f"{word}\n" for word in sorted(words))
        (LISTS / NAME / f"{name}.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    text = "".join(f"{old}{new}\n" for old, new in traditional().items())
    (LISTS / "traditional.txt").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
