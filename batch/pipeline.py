"""The Beam pipeline: read a block, tag it, write its part.

It is one linear stage. A shuffle or a single output shard would hold the corpus in memory.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any

import apache_beam as beam
from apache_beam.ml.inference.base import KeyedModelHandler, RunInference
from apache_beam.runners.portability.fn_api_runner import FnApiRunner

from batch import parts
from batch.handler import TaggerHandler
from batch.storage import beam_options
from model import ZitagError

_PATIENCE = 30  # seconds that a Dask cluster may have no worker

_source: Callable[[], Iterable[str]]  # Beam pickles a step, so the step finds its pipe here


def _tag(names: beam.PCollection, handler: TaggerHandler, format: str, flags: list[str]) -> None:
    _ = (
        names
        | "Read" >> beam.FlatMap(_read, flags)
        | "Tag" >> RunInference(KeyedModelHandler(handler))
        | "Write" >> beam.MapTuple(lambda key, docs: parts.write_part(key, docs, format))
    )


def _read(part: str, flags: list[str]) -> Iterable[Any]:
    if flags:  # Dask's workers get no options from their runner
        beam_options(flags)
    return parts.read_block(part)


def _pull(_: bytes) -> Iterable[str]:
    return _source()


def run_here(
    source: Callable[[], Iterable[str]], handler: TaggerHandler, format: str, flags: list[str]
) -> None:
    """Tags blocks as they come. The default runner would download Prism; this one opens no port."""
    global _source
    _source = source
    with beam.Pipeline(FnApiRunner(), beam_options(flags)) as pipeline:
        _tag(pipeline | beam.Impulse() | beam.FlatMap(_pull), handler, format, [])


def run_elsewhere(
    names: list[str], handler: TaggerHandler, format: str, flags: list[str], scheduler: str | None
) -> None:
    """Tags some blocks on a Dask cluster, or else on the runner that the flags name."""
    runner, extra = None, []
    if scheduler:
        from apache_beam.runners.dask.dask_runner import DaskRunner

        runner, extra = DaskRunner(), ["--dask_client_address", scheduler]
        extra += ["--dask_partition_size=1", "--dask_connection_timeout=10"]
    pipeline = beam.Pipeline(runner, beam_options(extra + flags))
    _tag(pipeline | beam.Create(names, reshuffle=False), handler, format, flags)
    result: Any = pipeline.run()
    if not scheduler:
        result.wait_until_finish()
        return
    with closing(result.client):
        _wait_for_dask(result, scheduler)


def _wait_for_dask(result: Any, scheduler: str) -> None:
    """Dask itself would wait for a worker for ever."""
    manned = time.monotonic()
    while True:
        try:
            result.wait_until_finish(2000)
            return
        except TimeoutError:
            if result.client.nthreads():
                manned = time.monotonic()
            elif time.monotonic() - manned > _PATIENCE:
                raise ZitagError(f"{scheduler} has no worker; start one, and run again") from None
