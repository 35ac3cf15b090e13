"""The dynamic programmes against every path written out, and against pytorch-crf."""

import itertools

import numpy as np
import pytest
import torch
from seqeval.scheme import IOB2, IOBES, Tokens

from model.engines.base import spans_on
from model.kernels import lattice, reference
from model.kernels.layout import Layout
from model.nn.crf import Head
from model.readings import best_paths
from model.scheme import FORBIDDEN, Scheme

SCHEMES = [Scheme("BIO", ("A", "B")), Scheme("BIOES", ("A",))]
OFFSETS = np.cumsum([0, 3, 1, 5, 2])


@pytest.fixture(params=itertools.product(SCHEMES, [True, False], range(3)))
def case(request):
    scheme, masked, seed = request.param
    rng = np.random.default_rng(seed)
    emissions = rng.normal(0, 2, (OFFSETS[-1], len(scheme.tags))).astype(np.float32)
    transitions = np.where(scheme.legal, rng.normal(size=scheme.legal.shape), FORBIDDEN) * masked
    return scheme, emissions, transitions.astype(np.float32)


def every_path(emissions, transitions):
    """Yields each sentence's first row, all its paths, and their scores."""
    for first, end in itertools.pairwise(OFFSETS):
        paths = np.array([*itertools.product(range(emissions.shape[1]), repeat=end - first)])
        edged = np.pad(paths, [(0, 0), (1, 1)], constant_values=-1)
        moved = transitions[edged[:, :-1], edged[:, 1:]].sum(1, dtype=float)
        yield first, paths, emissions[np.arange(first, end), paths].sum(1) + moved


def seqeval_spans(scheme, path):
    tokens = Tokens([scheme.tags[tag] for tag in path], IOB2 if scheme.name == "BIO" else IOBES)
    return [(entity.start, entity.end, entity.tag) for entity in tokens.entities]


def tensors(emissions, transitions):
    return torch.tensor(emissions), Layout(OFFSETS), torch.tensor(transitions)


def test_viterbi_finds_the_best_of_all_paths(case):
    _, emissions, transitions = case
    best = np.concatenate([p[s.argmax()] for _, p, s in every_path(emissions, transitions)])
    assert (lattice.viterbi(emissions, OFFSETS, transitions) == best).all()
    assert (reference.viterbi(*tensors(emissions, transitions)).numpy() == best).all()


@pytest.mark.parametrize("n", [1, 7, 400])
def test_the_n_best_are_the_best_of_all_paths_through_two_sentences(case, n):
    _, emissions, transitions = case
    (_, left, first), (_, right, second), *_ = every_path(emissions, transitions)
    scores = (first[:, None] + second).ravel()
    best = [i for i in np.argsort(-scores)[:n] if scores[i] > FORBIDDEN / 2]
    paths, chances = zip(*best_paths(emissions[:4], OFFSETS[:3], transitions, n), strict=True)
    assert chances == pytest.approx(np.exp(scores[best] - np.logaddexp.reduce(scores)), rel=1e-3)
    assert {*map(tuple, paths)} == {(*left[i // len(right)], *right[i % len(right)]) for i in best}


def test_marginals_around_spans_are_those_of_the_whole_lattice(case):
    _, emissions, transitions = case
    whole = lattice.log_partition(emissions, OFFSETS, transitions)[1]
    some = lattice.marginals(emissions, OFFSETS, transitions, np.array([[1, 3], [5, 8], [6, 7]]))
    assert some[[1, 2, 5, 6, 7, 8]] == pytest.approx(whole[[1, 2, 5, 6, 7, 8]], abs=1e-5)


def test_partition_and_marginals_sum_over_all_paths(case):
    _, emissions, transitions = case
    total, expected = 0, np.zeros(emissions.shape)
    for first, paths, scores in every_path(emissions, transitions):
        log_z = np.logaddexp.reduce(scores)
        total += log_z
        np.add.at(
            expected, (first + np.arange(paths.shape[1]), paths), np.exp(scores - log_z)[:, None]
        )
    log_z, marginals, _ = lattice.log_partition(emissions, OFFSETS, transitions)
    assert log_z == pytest.approx(total, abs=1e-4)
    np.testing.assert_allclose(marginals, expected, atol=1e-5)
    twin = reference.log_partition(*tensors(emissions, transitions))
    assert float(twin) == pytest.approx(total, abs=1e-4)


def test_a_spans_score_sums_every_path_that_holds_it(case):
    scheme, emissions, transitions = case
    chances = {}
    for first, paths, scores in every_path(emissions, transitions):
        for path, chance in zip(paths, np.exp(scores - np.logaddexp.reduce(scores)), strict=True):
            for start, end, label in seqeval_spans(scheme, path) if chance else []:
                key = first + start, first + end, scheme.labels.index(label)
                chances[key] = chances.get(key, 0) + chance
    path = lattice.viterbi(emissions, OFFSETS, transitions)
    bounds, labels = spans_on(path, OFFSETS, scheme)
    expected = [chances[start, end, x] for (start, end), x in zip(bounds, labels, strict=True)]
    assert expected
    found = lattice.span_scores(emissions, OFFSETS, transitions, scheme.extends, path, bounds)
    np.testing.assert_allclose(found, expected, atol=1e-5)
    twin = tensors(emissions, transitions)
    sums = reference.forward_backward(*twin)
    links = reference.links(*twin, torch.tensor(scheme.extends), torch.tensor(path), sums)
    np.testing.assert_allclose(reference.span_scores(links.numpy(), bounds), expected, atol=1e-5)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_any_tags_read_as_in_seqevals_strict_mode(scheme):
    for path in itertools.product(range(len(scheme.tags)), repeat=4):
        bounds, labels = spans_on(np.array(path), np.array([0, 4]), scheme)
        found = [(*b, scheme.labels[x]) for b, x in zip(bounds.tolist(), labels, strict=True)]
        assert found == seqeval_spans(scheme, path)


@pytest.mark.parametrize("name", ["BIO", "BIOES"])
def test_loss_gradients_and_paths_match_pytorch_crf(name):
    torch.manual_seed(0)
    scheme = Scheme(name, ("A", "B", "C"))
    head, layout = Head(4, scheme), Layout(np.cumsum([0, 40, 3, 120]))
    with torch.no_grad():
        masked = head.transitions()
        head.crf.transitions[:] = masked[:-1, :-1]
        head.crf.start_transitions[:], head.crf.end_transitions[:] = (
            masked[-1, :-1],
            masked[:-1, -1],
        )
    emissions = (3 * torch.randn(163, len(scheme.tags))).requires_grad_()
    tags = torch.tensor(
        scheme.encode([(0, 3, "A"), (3, 4, "A"), (40, 43, "B"), (99, 104, "C")], 163)
    )
    mask = layout.pad(torch.ones(163, dtype=torch.bool))
    ours = head.crf_loss(emissions, tags, layout)
    theirs = -head.crf(layout.pad(emissions), layout.pad(tags), mask)
    torch.testing.assert_close(ours, theirs)
    inputs = [emissions, *head.crf.parameters()]
    torch.testing.assert_close(
        torch.autograd.grad(ours, inputs), torch.autograd.grad(theirs, inputs), atol=2e-3, rtol=1e-3
    )
    path = lattice.viterbi(emissions.detach().numpy(), layout.offsets, masked.numpy())
    assert path.tolist() == [*itertools.chain(*head.crf.decode(layout.pad(emissions), mask))]
