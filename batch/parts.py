"""The unit of work: a block of records goes out as a file, and its tagged part comes back.

Both are named by a digest of the block, in a folder named by a digest of the settings. So a part
that exists is finished, and can serve only the very same records, tagged the very same way.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from batch import storage, writers
from batch.records import Record
from batch.tally import Tally
from model import Doc, ZitagError

BLOCK = 1 << 18  # characters

_RECORD_COST = 16  # in characters, so that blank lines also fill a block


class Block(NamedTuple):
    name: str  # of the input
    as_object: bool  # see `writers.body`
    records: list[Record]


class Texts(list[str]):
    """Beam pickles this. A plain list it encodes as UTF-8, which half of an emoji would break."""


def cut(records: Iterable[Record]) -> Iterator[list[Record]]:
    block: list[Record] = []
    room = BLOCK
    for record in records:
        block.append(record)
        room -= len(record[1]) + _RECORD_COST
        for name, value in record[2]:
            room -= len(name) + len(value)
        if room <= 0:
            yield block
            block, room = [], BLOCK
    if block:
        yield block


def offer(block: Block, folder: str) -> tuple[str, bool]:
    """The path of the block's part, and whether it is still to be made."""
    content = writers.to_bytes(json.dumps(block, ensure_ascii=False, check_circular=False))
    part = f"{folder}/{hashlib.sha256(content).hexdigest()[:32]}"
    if storage.exists(part):
        return part, False
    with storage.whole(f"{part}.block", f"{folder}/scratch") as stream:
        stream.write(content)
    return part, True


def read_block(part: str) -> Iterator[tuple[tuple[str, Block], list[str]]]:
    """Nothing, if a runner hands the same block out again after it has been joined."""
    try:
        block = Block(*json.loads(storage.read(f"{part}.block")))
    except OSError:
        if not storage.exists(part.rpartition("/parts/")[0] + "/format"):
            raise ZitagError(f"a worker can't see {part}; use an --output that all share") from None
    else:
        yield (part, block), Texts(text for _, text, _ in block.records)


def write_part(key: tuple[str, Block], docs: list[Doc], format: str) -> None:
    """A line of JSON that says what the part holds, and then its bytes of the output."""
    part, (name, as_object, records) = key
    body = writers.body(format, records, docs, as_object)
    tally = Tally.of(name, [record[0] for record in records], docs)
    with storage.whole(part, f"{part.rpartition('/')[0]}/scratch") as stream:
        stream.write(json.dumps([len(body), vars(tally)]).encode() + b"\n")
        stream.write(body)


def read_part(part: str) -> tuple[Tally, bytes]:
    head, _, body = storage.read(part).partition(b"\n")
    try:
        size, tally = json.loads(head)
    except ValueError:
        size = None
    if size != len(body):  # a power cut can do this
        storage.remove(part)
        raise ZitagError(f"{part} was damaged, and is now deleted; run the same command again")
    return Tally.parse(tally), body
