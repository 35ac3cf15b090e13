from model.data.example import Example
from model.scheme import Scheme
from model.training.batches import epoch_batches
from model.training.config import TrainingConfig
from model.training.corpora import Corpus


def epoch(example, cut_rate):
    corpus = Corpus([example] * 100, Scheme("BIOES", ("LOC", "ORG")), 1, lambda e, *_: e)
    batches = epoch_batches([corpus], TrainingConfig(batch_size=8, cut_rate=cut_rate), 0)
    return [example for _, batch in batches for example in batch]


def test_a_share_of_sentences_stop_at_a_clause_and_keep_their_spans():
    whole = Example("他到了南京，又去苏州。", [(3, 5, "LOC"), (8, 10, "LOC")])
    assert epoch(whole, 0) == [whole] * 100
    seen = epoch(whole, 0.3)
    assert seen.count(whole) == 70
    assert {e.text: e.spans for e in seen if e != whole} == {
        "他到了南京": whole.spans[:1],
        "他到了南京，又去苏州": whole.spans,
    }


def test_no_cut_falls_inside_a_span_or_leaves_nothing():
    whole = Example("，Acme, Inc来了", [(1, 10, "ORG")])
    assert epoch(whole, 1) == [whole] * 100
