"""A run's vocabulary and first weights: random, from vectors, or from the model being tuned."""

from collections.abc import Sequence

import numpy as np
import torch

from model.kernels.lookup import MAX_BIGRAMS
from model.nn.network import Network
from model.scheme import Scheme
from model.store import Model
from model.text import Folding, decode, encode
from model.training.config import Config
from model.training.corpora import Corpus
from model.training.learner import Learner
from model.training.report import say
from model.training.vectors import fill, read_vectors
from model.vocab import Vocabulary


def start(config: Config, corpora: Sequence[Corpus], base: Model | None, device: str) -> Learner:
    settings, shape = config.vocabulary, base.network if base else config.network
    if base:
        old = base.vocabulary
    else:
        folding = Folding.build(case=settings.fold_case, digits=settings.fold_digits)
        uses_lists = shape.match_size or shape.position_size
        old = Vocabulary(folding, "", "", settings.gazetteer * bool(uses_lists))
    chars, bigrams = _tokens(corpora, old.folding, settings.min_count)
    bigrams = bigrams[: settings.max_bigrams if shape.bigram_size else 0]
    char_vectors = read_vectors(settings.char_vectors, shape.char_size, 1, old.folding)
    bigram_vectors = read_vectors(settings.bigram_vectors, shape.bigram_size, 2, old.folding)
    old_bigrams = [old.bigrams[i : i + 2] for i in range(0, len(old.bigrams), 2)]
    vocabulary = Vocabulary(
        old.folding,
        "".join(dict.fromkeys([*old.chars, *chars, *sorted(char_vectors)])),
        "".join(list(dict.fromkeys([*old_bigrams, *bigrams]))[:MAX_BIGRAMS]),
        old.gazetteer,
    )
    learner = Learner(shape, config.training, vocabulary, [c.scheme for c in corpora], device)
    if base:
        _inherit(learner.network, corpora[0].scheme, base)
    embedding = learner.network.embedding
    for name, table, seen, tokens, length, vectors in (
        ("characters", embedding.chars, chars, vocabulary.chars, 1, char_vectors),
        ("bigrams", embedding.bigrams, bigrams, vocabulary.bigrams, 2, bigram_vectors),
    ):
        if vectors and table is not None:
            rows = table.detach().cpu()
            fill(rows.numpy(), tokens, length, vectors)
            table.detach().copy_(rows)
            table.requires_grad_(not settings.freeze_vectors)
            share = sum(token in vectors for token in seen) / max(len(seen), 1)
            say(f"vectors cover {share:.1%} of the {len(seen):,} {name} in the vocabulary")
    return learner


def _tokens(corpora: Sequence[Corpus], folding: Folding, least: int) -> tuple[str, list[str]]:
    """The characters and the bigrams that occur that often, the commonest first."""
    texts = [example.text for corpus in corpora for example in corpus.examples]
    codes = folding.table[encode("".join(texts))].astype(np.int64)
    pairs = np.delete(codes[:-1] << 21 | codes[1:], np.cumsum([*map(len, texts)])[:-1] - 1)
    bigrams = decode(np.stack(np.divmod(_commonest(pairs, least), 1 << 21), axis=1))
    return decode(_commonest(codes, least)), [bigrams[i : i + 2] for i in range(0, len(bigrams), 2)]


def _commonest(values: np.ndarray, least: int) -> np.ndarray:
    distinct, counts = np.unique(values, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    return distinct[order[counts[order] >= least]]


def _inherit(network: Network, scheme: Scheme, base: Model) -> None:
    """A new token starts as the unknown one, and a new tag at random. The rest is copied."""
    shared = [tag for tag in base.scheme.tags if tag in scheme.tags]
    new, old = (torch.tensor([*map(s.tags.index, shared)]) for s in (scheme, base.scheme))
    for name, target in network.state_dict().items():
        source = torch.tensor(base.weights[name]).to(target)
        if name == "head.crf.transitions":
            target[new[:, None], new] = source[old[:, None], old]
        elif name.startswith("head.crf"):
            target[new] = source[old]
        elif name.startswith("head"):  # the CRF's rows, then softmax's
            target.unflatten(0, (2, -1))[:, new] = source.unflatten(0, (2, -1))[:, old]
        else:
            target[: len(source)], target[len(source) :] = source, source[0]
