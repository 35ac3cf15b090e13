"""Groups work into blocks, and runs blocks side by side without losing their order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")

_TEXT_COST = 8  # in characters, so that a stream of blank lines also fills a block


def group(texts: Iterable[str], size: int) -> Iterator[list[str]]:
    block: list[str] = []
    room = size
    for text in texts:
        if not isinstance(text, str):
            raise TypeError(f"a text must be a str, not {type(text).__name__}")
        block.append(text)
        room -= len(text) + _TEXT_COST
        if room <= 0:
            yield block
            block, room = [], size
    if block:
        yield block


def ordered_map(work: Callable[[_In], _Out], blocks: Iterable[_In], threads: int) -> Iterator[_Out]:
    """Like `map`. Unlike `Executor.map`, it reads only a few blocks ahead."""
    if threads == 1:
        yield from map(work, blocks)
        return
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[_Out]] = deque()
        for block in blocks:
            running.append(pool.submit(work, block))
            if len(running) > 2 * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
