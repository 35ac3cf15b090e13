import itertools
import re

from model import Doc, Span


def colours(*labels):
    spans = [Span(place, place + 1, label, "字", 1.0) for place, label in enumerate(labels)]
    return re.findall('<mark class="(.*?)"', Doc("字" * len(labels), spans).as_html())


def test_up_to_six_labels_in_a_text_have_a_colour_each():
    labels = "NAME", "RACE", "TITLE", "EDU", "CONT", "PRO", "ORG", "LOC", "PER"
    for six in itertools.combinations(labels, 6):
        found = colours(*six, *six)
        assert len(set(found)) == 6
        assert found[:6] == found[6:]
    assert len(colours(*labels)) == len(labels)


def test_the_shipped_labels_keep_their_colours_beside_any_other():
    own = "NAME", "RACE", "TITLE", "EDU"
    for label in "PER", "LOC", "ORG", "TIME":
        assert colours(*own, label)[-1:] == colours(label)
