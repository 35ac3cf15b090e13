"""Trains character or bigram vectors with gensim's word2vec, streaming the corpus."""

import operator
import tempfile
from collections.abc import Sequence
from importlib import import_module
from itertools import chain, count
from pathlib import Path
from types import ModuleType

from model.data.example import Example, HeldOut
from model.data.files import DEFAULT_ENCODING, read_lines
from model.data.formats import read_labelled
from model.errors import ZitagError
from model.text import Folding
from model.training.report import say

SPACE = "▁"  # stands for a space inside a token, since vector files are split at spaces


def gensim_models() -> ModuleType:
    try:
        return import_module("gensim.models")
    except ModuleNotFoundError:
        raise ZitagError('this needs gensim; in the clone, run: pip install ".[vectors]"') from None


def embed(
    inputs: Sequence[Path],
    output: Path,
    *,
    labelled: Sequence[Path] = (),
    bigrams: bool = False,
    size: int = 128,
    epochs: int = 2,
    min_count: int = 5,
    exclude: Sequence[Path] = (),
    encoding: str = DEFAULT_ENCODING,
    threads: int = 1,
    seed: int = 1,
) -> int:
    """Writes vectors in word2vec's text form, or binary if named *.bin; returns how many."""
    models = gensim_models()
    fold = Folding.build()
    held_out = HeldOut(e for path in exclude for e in read_labelled(path, encoding).examples)
    lines = chain(
        (line for path in inputs for _, line in read_lines(path, encoding)),
        (example.text for path in labelled for example in read_labelled(path, encoding).examples),
    )
    say("reading the text")
    output.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=output.parent) as folder:
        # gensim reads a file of tokens in compiled code, several times faster than an iterator.
        tokens = Path(folder, "tokens.txt")
        with tokens.open("w", encoding="utf-8") as stream:
            for line in lines:
                kept = (s.text for s in Example(line, []).sentences() if s.text not in held_out)
                text = fold("".join(kept)).replace(" ", SPACE)
                units = map(operator.add, text, text[1:]) if bigrams else text
                print(" ".join(units), file=stream)
        # A narrow window groups tokens by their role more than by their topic.
        trainer = models.Word2Vec(
            vector_size=size, window=3, min_count=min_count, sg=1, workers=threads, seed=seed
        )
        trainer.build_vocab(corpus_file=str(tokens))
        if not len(trainer.wv):
            raise ZitagError(
                f"no token occurs {min_count} times; give more text or a lower --min-count"
            )
        total, epoch = trainer.corpus_total_words, count(1)
        progress = import_module("gensim.models.callbacks").CallbackAny2Vec()
        progress.on_epoch_begin = lambda _: say(f"epoch {next(epoch)}/{epochs}: {total:,} tokens")
        trainer.train(
            corpus_file=str(tokens), total_words=total, epochs=epochs, callbacks=[progress]
        )
    trainer.wv.save_word2vec_format(str(output.absolute()), binary=".bin" in output.suffixes)
    return len(trainer.wv)
