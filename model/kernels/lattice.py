"""The CRF's dynamic programmes on the CPU.

Sums over paths run on probabilities, rescaled at each character, so the inner loops hold no
logarithm. In float64 they are exact while a character's tag scores lie within 700 of each other.
"""

import numpy as np

from model.kernels.jit import jit


@jit
def forward_best(emissions: np.ndarray, offsets: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """The score of the best path that reaches each tag at each character, [N, T]."""
    tags = emissions.shape[1]
    best = np.empty_like(emissions)
    into = transitions.T.copy()
    for b in range(len(offsets) - 1):
        first, last = offsets[b], offsets[b + 1] - 1
        for j in range(tags):
            best[first, j] = transitions[tags, j] + emissions[first, j]
        for t in range(first + 1, last + 1):
            for j in range(tags):
                top = best[t - 1, 0] + into[j, 0]
                for i in range(1, tags):
                    top = max(top, best[t - 1, i] + into[j, i])
                best[t, j] = top + emissions[t, j]
    return best


@jit
def viterbi(emissions: np.ndarray, offsets: np.ndarray, transitions: np.ndarray) -> np.ndarray:
    """The best tag path, [N]."""
    tags = emissions.shape[1]
    path = np.empty(len(emissions), np.int64)
    best = forward_best(emissions, offsets, transitions)
    for b in range(len(offsets) - 1):
        first, last = offsets[b], offsets[b + 1] - 1
        # Finding each predecessor again, along one path, costs less than recording them all.
        following = tags
        for t in range(last, first - 1, -1):
            choice, top = 0, best[t, 0] + transitions[0, following]
            for i in range(1, tags):
                score = best[t, i] + transitions[i, following]
                if score > top:
                    choice, top = i, score
            path[t] = following = choice
    return path


@jit
def _exponentiate(emissions: np.ndarray, odds: np.ndarray, first: int, last: int) -> float:
    """Fills `odds` with exp(emissions), each row scaled to a top of 1; returns the log scale."""
    scale = 0.0
    for t in range(first, last + 1):
        top = emissions[t, 0]
        for j in range(1, emissions.shape[1]):
            top = max(top, emissions[t, j])
        for j in range(emissions.shape[1]):
            odds[t, j] = np.exp(np.float64(emissions[t, j] - top))
        scale += top
    return scale


@jit
def _forward(
    odds: np.ndarray,
    into: np.ndarray,
    alpha: np.ndarray,
    totals: np.ndarray,
    first: int,
    last: int,
) -> None:
    """`alpha[t]`: paths from the start up to and including t, divided by their sum `totals[t]`."""
    tags = odds.shape[1]
    for t in range(first, last + 1):
        total = 0.0
        for j in range(tags):
            reach = into[j, tags]
            if t > first:
                reach = 0.0
                for i in range(tags):
                    reach += alpha[t - 1, i] * into[j, i]
            alpha[t, j] = reach * odds[t, j]
            total += alpha[t, j]
        for j in range(tags):
            alpha[t, j] /= total
        totals[t] = total


@jit
def _backward(odds: np.ndarray, moves: np.ndarray, beta: np.ndarray, first: int, last: int) -> None:
    """`beta[t]`: paths from after t to the end, scaled to sum to 1."""
    tags = odds.shape[1]
    for t in range(last, first - 1, -1):
        total = 0.0
        for i in range(tags):
            reach = moves[i, tags]
            if t < last:
                reach = 0.0
                for j in range(tags):
                    reach += moves[i, j] * odds[t + 1, j] * beta[t + 1, j]
            beta[t, i] = reach
            total += reach
        for i in range(tags):
            beta[t, i] /= total


@jit
def _dot(left: np.ndarray, right: np.ndarray, t: int) -> float:
    total = 0.0
    for j in range(left.shape[1]):
        total += left[t, j] * right[t, j]
    return total


@jit
def log_partition(
    emissions: np.ndarray, offsets: np.ndarray, transitions: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    """The sum of log Z over the sentences, and its gradients.

    Those are each tag's marginal probability, and each transition's expected count.
    """
    tags = emissions.shape[1]
    moves = np.exp(transitions.astype(np.float64))
    into = moves.T.copy()
    odds, alpha, beta = np.empty((3, len(emissions), tags))
    totals = np.empty(len(emissions))
    marginals = np.empty_like(emissions)
    counts = np.zeros_like(moves)  # transposed, like `into`, so the inner loop is contiguous
    log_z = 0.0
    for b in range(len(offsets) - 1):
        first, last = offsets[b], offsets[b + 1] - 1
        log_z += _exponentiate(emissions, odds, first, last)
        _forward(odds, into, alpha, totals, first, last)
        _backward(odds, moves, beta, first, last)
        log_z += np.log((alpha[last] * moves[:tags, tags]).sum())
        for t in range(first, last + 1):
            log_z += np.log(totals[t])
            norm = _dot(alpha, beta, t)
            for j in range(tags):
                marginals[t, j] = alpha[t, j] * beta[t, j] / norm
                if t > first:
                    onward = odds[t, j] * beta[t, j] / (norm * totals[t])
                    for i in range(tags):
                        counts[j, i] += alpha[t - 1, i] * into[j, i] * onward
        for j in range(tags):
            counts[j, tags] += marginals[first, j]
            counts[tags, j] += marginals[last, j]
    return log_z, marginals, counts.T.copy().astype(np.float32)


@jit
def marginals(
    emissions: np.ndarray, offsets: np.ndarray, transitions: np.ndarray, spans: np.ndarray
) -> np.ndarray:
    """Each tag's probability, [N, T], set only in these spans and at the character after each.

    The spans come in the order of their starts, and may overlap.
    """
    moves = np.exp(transitions.astype(np.float64))
    into = moves.T.copy()
    odds, alpha, beta = np.empty((3, len(emissions), emissions.shape[1]))
    totals = np.empty(len(emissions))
    s = 0
    for b in range(len(offsets) - 1):
        first, last = offsets[b], offsets[b + 1] - 1
        if s == len(spans) or spans[s, 0] > last:
            continue
        low = high = spans[s, 0]
        while s < len(spans) and spans[s, 0] <= last:
            high, s = max(high, min(spans[s, 1], last)), s + 1
        _exponentiate(emissions, odds, first, last)
        _forward(odds, into, alpha, totals, first, high)
        _backward(odds, moves, beta, low, last)
        for t in range(low, high + 1):
            norm = _dot(alpha, beta, t)
            for j in range(emissions.shape[1]):
                alpha[t, j] *= beta[t, j] / norm
    return alpha


@jit
def read_spans(
    path: np.ndarray,
    offsets: np.ndarray,
    opens: np.ndarray,
    closes: np.ndarray,
    extends: np.ndarray,
) -> np.ndarray:
    """The start and end of each well-formed span on the path, [S, 2]. Broken ones are no spans."""
    spans = np.empty((len(path), 2), np.int64)
    found = 0
    for b in range(len(offsets) - 1):
        start = offsets[b]
        for end in range(offsets[b] + 1, offsets[b + 1] + 1):
            if end == offsets[b + 1] or not extends[path[end - 1], path[end]]:
                if opens[path[start]] and closes[path[end - 1]]:
                    spans[found, 0], spans[found, 1] = start, end
                    found += 1
                start = end
    return spans[:found]


@jit
def span_scores(
    emissions: np.ndarray,
    offsets: np.ndarray,
    transitions: np.ndarray,
    extends: np.ndarray,
    path: np.ndarray,
    spans: np.ndarray,
) -> np.ndarray:
    """The probability of each span, tagged as on the path, over all paths.

    Given the text, tags form a Markov chain. So this is the chance of the span's first tag, times
    that of each next tag given the one before, times the chance that the span then stops.
    """
    tags = emissions.shape[1]
    moves = np.exp(transitions.astype(np.float64))
    into = moves.T.copy()
    odds, alpha, beta = np.empty((3, len(emissions), tags))
    totals = np.empty(len(emissions))
    scores = np.empty(len(spans))
    done = 0
    for b in range(len(offsets) - 1):
        first, last = offsets[b], offsets[b + 1] - 1
        until = done
        while until < len(spans) and spans[until, 0] <= last:
            until += 1
        if until == done:
            continue
        _exponentiate(emissions, odds, first, last)
        _forward(odds, into, alpha, totals, first, spans[until - 1, 0])
        _backward(odds, moves, beta, spans[done, 0], last)
        for s in range(done, until):
            start, end = spans[s, 0], spans[s, 1]
            score = alpha[start, path[start]] * beta[start, path[start]] / _dot(alpha, beta, start)
            for t in range(start + 1, min(end, last) + 1):
                wanted = total = 0.0
                for j in range(tags):
                    onward = moves[path[t - 1], j] * odds[t, j] * beta[t, j]
                    total += onward
                    if j == path[t] if t < end else not extends[path[t - 1], j]:
                        wanted += onward
                score *= wanted / total
            scores[s] = min(score, 1.0)
        done = until
    return scores
