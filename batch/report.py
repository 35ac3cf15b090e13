"""What a job found: a summary for programs, a page for people, and sentences to correct."""

import json
from html import escape
from typing import Any

from batch.tally import Tally
from model import Doc, Span

_EACH_LABEL = 15  # entities shown

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>zitag report</title>
<style>
:root { color-scheme: light dark }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(14rem, 1fr)); gap: 2rem }
table { border-collapse: collapse; align-self: start }
th, td { padding: 3px 0; border-bottom: 1px solid #8884; text-align: left; overflow-wrap: anywhere }
tr > :last-child { text-align: right; white-space: nowrap; padding-left: 1rem }
li { margin-bottom: 1rem }
small { opacity: .75 }
</style>
<h1>zitag report</h1>
"""


def summary(tally: Tally, run: dict[str, Any]) -> dict[str, Any]:
    counts = {key: getattr(tally, key) for key in ("records", "rejects", "characters")}
    return counts | {"labels": dict(sorted(tally.labels.items()))} | run


def uncertain(tally: Tally) -> list[tuple[str, int, Doc]]:
    return [
        (name, line, Doc(text, [Span(*span) for span in spans]))
        for _, name, line, text, spans in tally.trim(50).uncertain
    ]


def for_correction(tally: Tally) -> str:
    """Tagged output, which `train` reads, with the file that each sentence is from."""
    rows = ({"line": line, **doc.as_dict(), "file": name} for name, line, doc in uncertain(tally))
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def page(tally: Tally, run: dict[str, Any]) -> str:
    commonest: dict[str, list[str]] = {label: [] for label, _ in tally.labels.most_common()}
    for entity, count in tally.entities.most_common():
        label, _, text = entity.partition("\t")
        if len(commonest.get(label, ())) < _EACH_LABEL:
            row = f'<tr><td lang="zh">{escape(text)}<td>{count:,}'
            commonest.setdefault(label, []).append(row)
    tables = (
        f"<table><tr><th>{escape(label)}<th>{tally.labels[label]:,}{''.join(rows)}</table>"
        for label, rows in commonest.items()
    )
    sentences = "".join(
        f"<li><small>{escape(name)}, line {line:,}</small>{doc.as_html()}"
        for name, line, doc in uncertain(tally)
    )
    failures = "".join(f"<p><b>Not tagged:</b> {escape(failure)}" for failure in run["failures"])
    return (
        f"{_HEAD}<p>Model {escape(run['model'])}. Files: {run['files']:,}. "
        f"Records: {tally.records:,}. Characters: {tally.characters:,}. "
        f"Rejects: {tally.rejects:,}.{failures}"
        "<h2>Labels and their commonest entities</h2>"
        "<p>Each label's count is exact. In a large job an entity's count may fall a little short."
        f"<section>{''.join(tables) or 'No entities were found.'}</section>"
        "<h2>The least certain sentences</h2>"
        "<p>Those with the lowest scores under 90%. To correct them and train on them, run the job "
        f"again with <code>--export-uncertain FILE</code>.<ol>{sentences}</ol></html>\n"
    )
