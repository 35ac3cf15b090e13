import numpy as np
import pytest
from scipy.stats import bootstrap

from model.data.example import Example
from model.training.analysis import paired_bootstrap, unseen_recall
from model.training.calibration import reliability


def test_the_interval_agrees_with_scipys_paired_bootstrap():
    rng = np.random.default_rng(1)
    spans = rng.integers(0, 5, 500)
    first = rng.binomial(spans, 0.9)
    second = rng.binomial(first, 0.95)

    def gain(a, b, n):
        return 100 * (a.sum() - b.sum()) / n.sum()

    theirs = bootstrap((first, second, spans), gain, paired=True, method="percentile", rng=rng)
    ours = paired_bootstrap(np.c_[first, 2 * spans], np.c_[second, 2 * spans])
    assert ours.f1 == pytest.approx(gain(first, second, spans))
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs.confidence_interval), abs=0.15)


def test_recall_on_unseen_words():
    spans = [(i, i + 1, "WORD") for i in range(4)]
    known = [Example("甲乙", spans[:2])]
    assert unseen_recall([Example("甲乙丙丁", spans)], [spans[1:3]], known) == (50, 50)


def test_calibration_error_weighs_each_bins_gap_by_its_spans():
    outcomes = [(1.0, True), (0.9, True), (0.95, False), (0.55, True)]
    assert reliability(outcomes)["error"] == pytest.approx((0.85 + 0.45) / 4)
    assert reliability([]) == {"error": 0, "bins": []}
