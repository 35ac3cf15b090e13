import numpy as np
import pytest
from seqeval.metrics import classification_report
from seqeval.scheme import IOB2, IOBES

from model.engines.base import spans_on
from model.scheme import Scheme
from model.training.scoring import ALL, score


@pytest.mark.parametrize(("name", "theirs"), [("BIO", IOB2), ("BIOES", IOBES)])
def test_scores_agree_with_seqevals_strict_mode_on_broken_tags(name, theirs):
    scheme, rng = Scheme(name, ("LOC", "PER")), np.random.default_rng(0)
    gold = rng.integers(len(scheme.tags), size=(300, 12))
    predicted = np.where(rng.random(gold.shape) < 0.2, rng.permuted(gold), gold)

    def spans(path):
        bounds, labels = spans_on(path, np.array([0, len(path)]), scheme)
        return [(*b, scheme.labels[x]) for b, x in zip(bounds.tolist(), labels, strict=True)]

    tags = (np.array(scheme.tags)[paths].tolist() for paths in (gold, predicted))
    report = classification_report(*tags, mode="strict", scheme=theirs, output_dict=True)
    scores = score(map(spans, gold), map(spans, predicted))
    assert list(scores) == ["LOC", "PER", ALL]
    for label, ours in scores.items():
        row = report["micro avg" if label == ALL else label]
        expected = (
            100 * row["precision"],
            100 * row["recall"],
            100 * row["f1-score"],
            row["support"],
        )
        assert (ours.precision, ours.recall, ours.f1, ours.gold) == pytest.approx(expected)
