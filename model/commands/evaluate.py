"""Score a model on a labelled file by exact span, list its errors, or compare it with another."""

import argparse
import json
import sys
from pathlib import Path

from model.commands import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, help="labelled sentences, in any format of docs/formats.md")
    options.add_model(parser)
    add("--errors", type=int, default=3, metavar="N", help="to list of each kind (default: 3)")
    add("--against", metavar="MODEL", help="compare with this model, by paired bootstrap")
    add("--against-decoder", choices=["crf", "softmax"], help="compare with this decoder")
    add("--known", type=Path, metavar="FILE", help="report recall on spans that this file lacks")
    add("--labels", nargs="+", default=[], metavar="LABEL", help="score only these")
    add("--json", type=Path, metavar="FILE", help="also write the report, with every error")
    options.add_format(parser)
    options.add_encoding(parser)


def run(arguments: argparse.Namespace) -> None:
    from model.data.audit import audit
    from model.data.example import Labelled
    from model.data.formats import read_labelled
    from model.tagger import load
    from model.training import analysis, evaluation

    dataset = read_labelled(arguments.file, arguments.encoding, arguments.format)
    if dataset.notes:
        print(audit(dataset), file=sys.stderr)
    wanted = {label.casefold() for label in arguments.labels}
    spelling = {label.casefold(): label for label in dataset.labels()}
    if wanted:
        kept = {label: label for key, label in spelling.items() if key in wanted}
        dataset.examples = [example.relabel(kept) for example in dataset.examples]

    def predict(model: str, decoder: str) -> list[dict[Labelled, float]]:
        """Each sentence's spans and their scores, with the labels spelt as the file spells them."""
        tagger = load(
            model, arguments.device, arguments.threads, arguments.dictionary, arguments.strict
        )
        names = {x: spelling.get(x.casefold(), x) for x in tagger.labels}
        return [
            {
                (start, end, names[label]): score
                for start, end, label, _, score in doc.spans
                if score >= arguments.min_score and (not wanted or label.casefold() in wanted)
            }
            for doc in tagger.pipe((example.text for example in dataset.examples), decoder)
        ]

    scored = predict(arguments.model, arguments.decoder)
    report, predicted = evaluation.build(dataset, scored), [*map(list, scored)]
    if arguments.known:
        known = read_labelled(arguments.known, arguments.encoding, arguments.format).examples
        share, recall = analysis.unseen_recall(dataset.examples, predicted, known)
        report["unseen"] = {"share": share, "recall": recall}
    if arguments.against or arguments.against_decoder:
        model = arguments.against or arguments.model
        decoder = arguments.against_decoder or arguments.decoder
        both = predicted, [*map(list, predict(model, decoder))]
        counts = (analysis.sentence_counts(dataset.examples, spans) for spans in both)
        difference = analysis.paired_bootstrap(*counts)
        report["against"] = {"model": model, "decoder": decoder, **difference._asdict()}
    print(evaluation.as_text(report, max(arguments.errors, 0)))
    if arguments.json:
        arguments.json.write_text(json.dumps(report, ensure_ascii=False, indent=1) + "\n", "utf-8")
