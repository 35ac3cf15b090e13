"""Where the time goes when zitag tags on one thread."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from pkgutil import resolve_name
from typing import Any
from unittest.mock import patch

from model import Tagger

STAGES = {
    "folding, bigrams and gazetteer": ["vocab.Vocabulary.features", "kernels.tuned.embed"],
    "rounding to int8": ["kernels.tuned.quantise"],
    "int8 products": ["engines.int8.Products.__call__"],
    "character tables, gates and recurrence": ["kernels.tuned.pool"],
    "attention and tag scores": ["kernels.tuned.attend", "kernels.tuned.emit"],
    "Viterbi": ["kernels.lattice.viterbi"],
    "span probabilities": ["kernels.lattice.span_scores"],
}
REST = "cutting, Python and Docs"


def microseconds_by_stage(tagger: Tagger, lines: list[str]) -> dict[str, float]:
    """For a character, on one thread."""
    seconds = dict.fromkeys(STAGES, 0.0)

    def timed(stage: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def wrapper(*arguments: Any) -> Any:
            began = time.perf_counter()
            result = function(*arguments)
            seconds[stage] += time.perf_counter() - began
            return result

        return wrapper

    list(tagger.pipe(lines[:500]))
    with ExitStack() as patches:
        for stage, names in STAGES.items():
            for name in (f"model.{name}" for name in names):
                patches.enter_context(patch(name, timed(stage, resolve_name(name))))
        began = time.perf_counter()
        sum(span.score for doc in tagger.pipe(lines) for span in doc.spans)
        rest = time.perf_counter() - began - sum(seconds.values())
    characters = sum(map(len, lines))
    return {stage: 1e6 * spent / characters for stage, spent in [*seconds.items(), (REST, rest)]}
