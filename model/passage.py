"""Some texts end to end: cut into pieces for an engine, whose spans go back to each text."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

import numpy as np

from model import blocks, pieces
from model.doc import Span
from model.engines.base import Engine, Found
from model.errors import ZitagError
from model.readings import best_paths
from model.shapes import shapes_of
from model.text import encode


class Passage:
    def __init__(self, texts: list[str]) -> None:
        self._joined = "".join(texts)
        self._codes = encode(self._joined)
        self._offsets = np.array([0, *accumulate(map(len, texts))])
        self.pieces = pieces.cut(self._codes, self._offsets[1:])

    def shapes(self, engine: Engine) -> np.ndarray:
        return shapes_of(self._codes, self._offsets, engine.scheme.words)

    def pack(
        self, shapes: np.ndarray, first: int, last: int
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The code points, shapes and offsets of a run of pieces."""
        codes, offsets = pieces.pack(self._codes, self.pieces[first:last])
        return codes, pieces.pack_shapes(shapes, self.pieces[first:last], offsets), offsets

    def find(
        self, engine: Engine, shapes: np.ndarray, decoder: str, threads: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Rows of start, end, label and piece, and their scores. A long text goes in blocks."""

        def find(block: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
            first, last = block
            codes, packed_shapes, offsets = self.pack(shapes, first, last)
            return self._unpack(engine.find(codes, packed_shapes, offsets, decoder), offsets, first)

        size, count = len(self._codes), len(self.pieces)
        if not size:
            return np.empty((0, 4), np.int64), np.empty(0)
        if size < 2 * engine.block:
            rows, scores = find((0, count))
        else:
            edges = np.searchsorted(self.pieces[:, 1], range(0, size, engine.block)).tolist()
            parts = blocks.ordered_map(find, pairwise(sorted({*edges, count})), threads)
            rows, scores = map(np.concatenate, zip(*parts, strict=True))
        keep = pieces.join(rows, self.pieces, engine.scheme.words)
        return rows[keep], scores[keep]

    def readings(self, engine: Engine, n: int) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
        """What `find` gives, for each of the CRF's n best paths, and the path's probability."""
        codes, shapes, offsets = self.pack(self.shapes(engine), 0, len(self.pieces))
        if len(codes) > len(self._codes):
            raise ZitagError(
                f"readings needs a sentence end or line break in every {pieces.WINDOW} characters; "
                "split the text"
            )
        emissions, fixed = engine.lattice(codes, shapes, offsets, "crf")
        for path, chance in best_paths(emissions, offsets, engine.transitions["crf"], n):
            found = engine.read(path, emissions, fixed, offsets, "crf")
            yield *self._unpack(found, offsets, 0), chance

    def _unpack(
        self, found: Found, offsets: np.ndarray, first: int
    ) -> tuple[np.ndarray, np.ndarray]:
        rows = np.empty((len(found.scores), 4), np.int64)
        rows[:, :2], rows[:, 2] = found.bounds, found.labels
        pieces.unpack(rows, self.pieces, offsets, first)
        return rows, found.scores

    def spans(
        self, rows: np.ndarray, scores: np.ndarray, labels: Sequence[str]
    ) -> list[list[Span]]:
        """Each text's spans. A segmenter makes many, so they skip Span's own constructor."""
        counts = rows[:, 0].searchsorted(self._offsets).tolist()
        starts, ends, kinds, _ = rows.T.tolist()
        found = zip(starts, ends, kinds, scores.tolist(), strict=True)
        new, joined = tuple.__new__, self._joined
        return [
            [
                new(Span, (start - origin, end - origin, labels[kind], joined[start:end], score))
                for start, end, kind, score in islice(found, last - first)
            ]
            for origin, (first, last) in zip(self._offsets.tolist(), pairwise(counts), strict=False)
        ]
