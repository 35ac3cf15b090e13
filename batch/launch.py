"""Puts a job together from the command's options, runs it once or as a watch, and reports."""

import argparse
import json
import os
import sys
import time
from functools import partial

import psutil
from apache_beam.options.pipeline_options import PipelineOptions

from batch import report, storage, watch, writers
from batch.folder import Folder
from batch.inputs import Input, find_inputs
from batch.job import Job
from batch.settings import Settings, Tagging
from batch.workers import Runner, Workers
from model import ZitagError, load, shipped_models

_WORKER_MEMORY = 400_000_000


def launch(options: argparse.Namespace, flags: list[str]) -> None:
    began = psutil.Process().create_time()
    runner = _runner(flags, options.scheduler)
    files = _inputs(options)
    tagging, device = _tagging(options, runner)
    settings = Settings(
        tagging, options.format, options.input_format, options.field, options.encoding,
        options.on_error == "skip",
    )  # fmt: skip
    folder = Folder(options.output, settings)
    sources = {storage.absolute(file.path) for file in files}
    for path in filter(sources.__contains__, map(folder.output, files)):
        raise ZitagError(f"{path} is both an input and an output; choose another --output")
    most = options.workers or (1 if device != "cpu" or runner.elsewhere else _cores())
    with folder.locked(), Workers(most, settings, runner) as workers:
        job = Job(settings, folder, workers, settings.skip or options.watch)
        if options.overwrite:
            folder.clear(everything=True)
            for file in files:
                folder.forget(file)
        elif folder.other_parts():
            print(
                f"{folder.shown} holds unfinished work with another model or option, which is "
                "kept and not used; --overwrite deletes it",
                file=sys.stderr,
            )
        if options.watch:
            print(f"watching {', '.join(options.input)}; Ctrl-C stops")
            find = partial(find_inputs, options.input, options.output, required=False)
            for arrived in watch.arrivals(find, options.settle):
                tagged = job.tagged
                job.run(arrived)
                _report(job, folder, options, time.time() - began)
                print(f"tagged {job.tagged - tagged:,} more; {len(job.done):,} files are done")
        job.run(files)
        seconds = time.time() - began
        _report(job, folder, options, seconds)
    _say(job, folder, options.format, seconds)
    if job.failures:
        raise ZitagError(f"{len(job.failures):,} of {len(files):,} files weren't tagged; see above")


def _runner(flags: list[str], scheduler: str | None) -> Runner:
    """Beam would ignore a misspelt option, of its own or of ours."""
    known = PipelineOptions([]).get_all_options()
    given = storage.beam_options(flags).get_all_options(retain_unknown_options=True)
    unknown = [f"--{name}" for name in given if name not in known]
    if unknown or (flags and not flags[0].startswith("--")):
        raise ZitagError(
            f"neither zitag nor Beam has the option {(unknown or flags)[0]}; see --help"
        )
    return Runner(flags, scheduler, bool(scheduler or given["runner"]))


def _inputs(options: argparse.Namespace) -> list[Input]:
    for path in options.input if options.watch else []:
        if storage.is_local(path) and not os.path.isdir(path):
            raise ZitagError(f"{path} is no folder; --watch needs one as its --input")
    return find_inputs(options.input, options.output, required=not options.watch)


def _tagging(options: argparse.Namespace, runner: Runner) -> tuple[Tagging, str]:
    """Loads the model here too, to check it and take its fingerprint. Also gives its device."""
    device = "cpu" if runner.elsewhere else options.device
    tagger = load(options.model, device, 1, options.dictionary, options.strict)
    model = options.model if options.model in shipped_models() else os.path.abspath(options.model)
    dictionary = tuple(map(os.path.abspath, options.dictionary))
    rest = options.strict, options.words, options.min_score, tagger.fingerprint()
    return Tagging(model, options.device, dictionary, *rest), tagger.device


def _cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return max(1, min(cores, psutil.virtual_memory().available // _WORKER_MEMORY))


def _report(job: Job, folder: Folder, options: argparse.Namespace, seconds: float) -> None:
    run = {
        "model": options.model,
        "files": len(job.done),
        "failures": list(job.failures.values()),
        "this_run": {
            "files": job.tagged,
            "characters": job.characters,
            "seconds": round(seconds, 1),
        },
    }
    summary = json.dumps(report.summary(job.tally, run), ensure_ascii=False, indent=2)
    folder.write(f"{folder.root}/summary.json", writers.to_bytes(f"{summary}\n"))
    folder.write(f"{folder.root}/report.html", writers.to_bytes(report.page(job.tally, run)))
    if options.export_uncertain:
        with storage.writing(options.export_uncertain) as stream:
            stream.write(writers.to_bytes(report.for_correction(job.tally)))


def _say(job: Job, folder: Folder, format: str, seconds: float) -> None:
    tally, count = job.tally, len(job.done)
    labels = ", ".join(f"{label} {number:,}" for label, number in sorted(tally.labels.items()))
    print(f"lines     {tally.records:,}")
    if tally.rejects:
        print(f"rejects   {tally.rejects:,}, in a .rejects file beside each output")
    print(f"entities  {labels or 'none'}")
    print(
        f"speed     {job.characters / seconds:,.0f} characters a second "
        f"({job.characters:,} in {seconds:.1f} s, start-up included)"
    )
    where = f"{count:,} files in {folder.shown}"
    where = f"{folder.shown}/{next(iter(job.done))}.{format}" if count == 1 else where
    before = f" ({count - job.tagged:,} finished before)" * (count > job.tagged)
    print(f"output    {where}{before}")
    print(f"report    {folder.shown}/report.html")
