"""The Beam pipeline: read a range, tag it, write its part.

It is one linear stage. A shuffle or a single output shard would hold the corpus in memory.
"""

import apache_beam as beam
from apache_beam.ml.inference.base import KeyedModelHandler, RunInference
from apache_beam.options.pipeline_options import PipelineOptions
from apache_beam.runners.portability.fn_api_runner import FnApiRunner

from batch import ranges, records
from batch.handler import TaggerHandler


def tag_ranges(todo: list[ranges.Range], handler: TaggerHandler) -> None:
    # The default runner would download Prism. This one runs in the process, and opens no port.
    with beam.Pipeline(FnApiRunner(), PipelineOptions([])) as pipeline:
        _ = (
            pipeline
            | "Ranges" >> beam.Create(todo, reshuffle=False)
            | "Read" >> beam.Map(lambda where: (where, ranges.read(where)))
            | "Tag" >> RunInference(KeyedModelHandler(handler))
            | "Write" >> beam.MapTuple(records.write_part)
        )
