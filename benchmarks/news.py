"""The lines that every benchmark tags."""

from pathlib import Path

from model.data.example import Example
from model.data.files import read_lines
from model.errors import ZitagError

DEFAULT = Path("data/raw/crud_news.txt.gz")
DEV = Path("data/msra_ner/dev.conll.gz")


def sentences(path: Path, characters: int) -> list[str]:
    """The file's first sentences, one to a line. None is repeated, which would flatter caches."""
    found: dict[str, None] = {}
    room = characters
    for _, line in read_lines(path):
        for sentence, _ in Example(line.strip(), []).sentences():
            room -= len(sentence) * (sentence not in found)
            found[sentence] = None
            if room <= 0:
                return list(found)
    raise ZitagError(f"{path} has under {characters:,} characters of distinct text; give more")
