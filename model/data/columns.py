"""Column files: a token and its tag on each line, and a blank line between sentences."""

import re

from model.data.dataset import Dataset, Lines
from model.data.tags import TAG, TagReader, Token

# In order: a numbered token, as in Universal NER; a token, any other columns, and a tag; a space
# as the token; a spreadsheet's row; and a row with remarks after its tag.
_ROWS = [
    re.compile(rf"\d+\t(?P<token>[^\t]+)\t(?P<tag>{TAG})\t.+"),
    re.compile(rf"\d+\t(?P<token>[^\t]*[^\x00-\x7f][^\t]*)\t(?P<tag>{TAG})\s*"),
    re.compile(rf"\s*(?P<token>\S+)(?:\s+[!-~]+){{0,8}}?\s+(?P<tag>{TAG})\s*"),
    re.compile(rf"(?P<token>\s?)\s+(?P<tag>{TAG})\s*"),
    re.compile(rf'(?P<quote>"?)(?P<token>\S+?| )(?P=quote)[,;\t]"?(?P<tag>{TAG})"?[,;]*\s*'),
    re.compile(rf"(?P<token>\S+)\t(?P<tag>{TAG})\t.*"),
]
_BLANK = re.compile(r"[\s,;]*|-DOCSTART-.*", re.IGNORECASE)
_COMMENT = re.compile(r"# \S.*=.*|# new(doc|par).*")


def parse_row(line: str) -> tuple[str, str] | None:
    for pattern in _ROWS if len(line) < 1000 else []:
        if row := pattern.fullmatch(line):
            token = row["token"] or " "  # an editor may have stripped it
            return token.replace('""', '"') if row.groupdict().get("quote") else token, row["tag"]
    return None


def is_comment(line: str) -> bool:
    return bool(_COMMENT.fullmatch(line))


def read(dataset: Dataset, lines: Lines) -> None:
    reader = TagReader(dataset)
    tokens: list[Token] = []
    for number, line in lines:
        if _BLANK.fullmatch(line):
            reader.add(tokens)
            tokens = []
        elif not is_comment(line):
            row = parse_row(line)
            if row is None:
                raise dataset.error(
                    number,
                    "expected a character, a tab or space, and a tag such as B-LOC or O, but "
                    f"found {line[:40]!r}; correct that line, or remove it if it is a title",
                )
            tokens.append(Token(number, *row))
    reader.add(tokens)
    reader.finish()
