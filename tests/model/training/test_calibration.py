from random import Random

import pytest

from model import store
from model.data.example import Example
from model.tagger import Tagger
from model.training import calibration
from tests.support import NEWS, places

LINES = NEWS.splitlines()
LABELS = {"PER", "LOC", "ORG"}


@pytest.fixture(scope="module")
def model():
    return store.read(store.locate("msra"))


def test_a_temperature_keeps_the_spans_and_takes_a_root_of_the_odds(model):
    sharp, soft = Tagger(model, "cpu"), Tagger(calibration.softened(model, 2), "cpu")
    for line in LINES:
        assert places(soft(line)) == places(sharp(line))
        assert soft(line, "softmax").spans == sharp(line, "softmax").spans
    (_, a), (_, b) = sharp.readings(LINES[0], 2)
    (_, c), (_, d) = soft.readings(LINES[0], 2)
    assert c / d == pytest.approx((a / b) ** 0.5, rel=0.05)


def fit(model, examples):
    return calibration.fitted(
        model, lambda model: calibration.outcomes(Tagger(model, "cpu"), examples, LABELS)
    )


def drawn(model, copies):
    """Gold in which each span is right as often as this model's score says."""
    random, docs = Random(1), [*Tagger(model, "cpu").pipe(LINES)] * copies
    return [Example(d.text, [s[:3] for s in d.spans if random.random() < s.score]) for d in docs]


def test_the_fit_recovers_the_temperature_behind_the_gold(model):
    truth = calibration.softened(model, 2)
    found = fit(model, drawn(truth, 100)).card["temperature"]
    assert found == pytest.approx(truth.card["temperature"], rel=0.12)


def test_too_few_spans_leave_the_model_alone(model):
    assert fit(model, drawn(calibration.softened(model, 3), 1)[:5]) is model
