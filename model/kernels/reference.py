"""The kernels' twins in plain torch: the definition that the others are held to, on any device."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor

from model.kernels.layout import Layout


def pool(gates: Tensor, layout: Layout, reverse: bool) -> Tensor:
    """c[t] = f[t] c[t-1] + (1 - f[t]) z[t], and h[t] = o[t] c[t]."""
    z, f, o = gates.float().chunk(3, dim=1)  # [N, H]
    forget = f.sigmoid()
    cell, cells = z.new_zeros(()), []
    steps = layout.pad(forget, reverse), layout.pad((1 - forget) * z.tanh(), reverse)  # [L, B, H]
    for kept, added in zip(*steps, strict=True):
        cell = kept * cell + added
        cells.append(cell)
    return o.sigmoid() * layout.unpad(torch.stack(cells), reverse)


def _sweep(
    emissions: Tensor,
    layout: Layout,
    transitions: Tensor,
    reverse: bool,
    combine: Callable[[Tensor, int], Tensor] = torch.logsumexp,
) -> Tensor:
    """[N, T]: the paths from one edge of the sentence to each tag, before its own emission."""
    moves = transitions.T if reverse else transitions
    rows = [moves[-1, :-1].expand(layout.sentences, -1)]  # [B, T]
    for emitted in layout.pad(emissions, reverse)[:-1]:
        rows.append(combine((rows[-1] + emitted)[:, :, None] + moves[:-1, :-1], 1))
    return layout.unpad(torch.stack(rows), reverse)


def forward_backward(
    emissions: Tensor, layout: Layout, transitions: Tensor
) -> tuple[Tensor, Tensor]:
    """Log sums over the paths before each tag and after it; each row may be off by a constant."""
    emissions = emissions.log_softmax(1)  # keeps the sums small, and so precise
    return _sweep(emissions, layout, transitions, False), _sweep(
        emissions, layout, transitions, True
    )


def log_partition(emissions: Tensor, layout: Layout, transitions: Tensor) -> Tensor:
    alpha = _sweep(emissions, layout, transitions, False) + emissions
    return (alpha[layout.last] + transitions[:-1, -1]).logsumexp(1).sum()


def viterbi(emissions: Tensor, layout: Layout, transitions: Tensor) -> Tensor:
    best = _sweep(emissions, layout, transitions, False, torch.amax) + emissions
    following = torch.full((layout.sentences,), len(transitions) - 1, device=emissions.device)
    path = []
    for row in layout.pad(best, reverse=True):  # [B, T]
        following = (row + transitions.T[following, :-1]).argmax(1)
        path.append(following)
    return layout.unpad(torch.stack(path), reverse=True)


def links(
    emissions: Tensor,
    layout: Layout,
    transitions: Tensor,
    extends: Tensor,
    path: Tensor,
    sums: tuple[Tensor, Tensor],
) -> Tensor:
    """[N, 3]: log P(the path's tag), log P(its next tag | this one), P(a span stops | this one)."""
    before, after = sums  # from `forward_backward`
    tag = (before + emissions + after).log_softmax(1).gather(1, path[:, None])[:, 0]
    onward = (transitions[path, :-1] + (emissions + after).roll(-1, 0)).log_softmax(1)  # [N, T]
    step = onward.gather(1, path.roll(-1)[:, None])[:, 0]
    stop = torch.where(layout.from_end > 0, (onward.exp() * ~extends[path]).sum(1), 1)
    return torch.stack([tag, step, stop], dim=1)


def span_scores(links: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """P(first tag) P(each next tag | the one before) P(stop), for each span on the path."""
    tag, step, stop = links.T
    first, last = spans[:, 0], spans[:, 1] - 1
    # A sum for each span, since a running sum would let its neighbours change its rounding.
    steps = np.add.reduceat(step, np.stack([first, last], axis=1).ravel())[::2] * (last > first)
    return np.minimum(np.exp(tag[first] + steps) * stop[last], 1).astype(np.float64)
