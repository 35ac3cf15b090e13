"""An uploaded text file, as JSON lines or a CSV of its entities."""

import io
import json
import re
from typing import NamedTuple

from demo.models import Choice, Models
from demo.words import Words
from model import spreadsheet

MAX_FILE = 2_000_000  # bytes
ENCODINGS = {"UTF-8": "utf-8-sig", "GB18030 (GBK)": "gb18030", "Big5": "big5", "UTF-16": "utf-16"}


class Download(NamedTuple):
    message: str  # as HTML
    name: str = ""  # none, if the file was refused
    content: bytes = b""


def tag_file(
    models: Models, choice: Choice, name: str, content: bytes, encoding: str, kind: str, say: Words
) -> Download:
    """`kind` is "jsonl" or "csv"."""
    name = name[:255].encode(errors="replace").decode()
    if not name:
        return Download(say.note("file_none"))
    if len(content) > MAX_FILE:
        return Download(say.note("file_large", name=name))
    if problem := models.dictionary_problem(choice, say):
        return Download(problem)
    try:
        text = content.decode(ENCODINGS[encoding])
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(ENCODINGS[encoding], "replace")
        line = len(re.split("\r\n|\r|\n", before))
        return Download(say.note("file_bytes", name=name, line=line, encoding=encoding))
    lines = (line.removesuffix("\n") for line in io.StringIO(text, newline=None))
    out, number, spans = io.StringIO(), 0, 0
    if kind == "csv":
        out.write("\ufeff" + spreadsheet([["line", "start", "end", "label", "text", "score"]]))
    for number, doc in enumerate(models.tag(lines, choice), 1):
        spans += len(doc.spans)
        if kind == "csv":
            out.write(spreadsheet([number, *s[:4], round(s.score, 3)] for s in doc.spans))
        else:
            print(json.dumps({"line": number, **doc.as_dict()}, ensure_ascii=False), file=out)
    message = say.note("file_done", name=name, lines=number, spans=spans)
    return Download(message, f"{name}.{kind}", out.getvalue().encode())
