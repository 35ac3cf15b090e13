"""Which files to tag, and the name of each one's output."""

import glob
import os
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from batch import storage
from model import ZitagError

# In a folder: hidden files, and those that a program will rename when it has written them.
_SKIPPED = re.compile(r"(?i)(^|/)(\.|~\$)|(\.(tmp|part|partial|crdownload)|~|thumbs\.db)$")


class Input(NamedTuple):
    path: str  # as the user knows it
    name: str  # of its output, under the output folder and before the format's suffix


def find_inputs(patterns: Sequence[str], output: str, required: bool = True) -> list[Input]:
    """A path that exists is taken literally, and any other as a glob. Each file comes once.

    A file's name is its path inside the folder that was given, or else its own name.
    """
    found: dict[str, Input] = {}
    for pattern in patterns:
        matches = _matches(pattern, storage.absolute(output))
        if required and not matches:
            problem = "no such file" if glob.escape(pattern) == pattern else "matches no file"
            problem = "holds no file to tag" if os.path.isdir(pattern) else problem
            raise ZitagError(f"{pattern}: {problem}; check --input, read from {os.getcwd()}")
        for match in matches:
            found.setdefault(_slashed(storage.absolute(match.path)), match)
    return _told_apart(found)


def _matches(pattern: str, output: str) -> list[Input]:
    if storage.is_file(pattern):
        return [Input(pattern, os.path.basename(pattern))]
    local = storage.is_local(pattern)
    if local and os.path.exists(pattern) and not os.path.isdir(pattern):
        raise ZitagError(f"{pattern} is a pipe or device; save it to a file, or use `zitag tag`")
    if not (os.path.isdir(pattern) if local else glob.escape(pattern) == pattern):
        return [Input(path, os.path.basename(path)) for path in storage.matching(pattern)]
    if storage.absolute(pattern) == output:
        raise ZitagError(f"{pattern} is both the input and the output; choose another --output")
    root, ours = len(storage.absolute(pattern).rstrip("/")) + 1, f"{_slashed(output)}/"
    inside = ours.startswith(f"{_slashed(storage.absolute(pattern))}/")
    paths = ((path, _slashed(storage.absolute(path))) for path in storage.under(pattern))
    return [
        Input(path, full[root:])
        for path, full in paths
        if not (_SKIPPED.search(full[root:]) or (inside and full.startswith(ours)))
    ]


def _told_apart(found: dict[str, Input]) -> list[Input]:
    """Inputs that share a name keep the folders that part them."""
    homes = defaultdict(list)
    for full, (_, name) in found.items():
        homes[name].append(full[: -len(name)])
    shared = {name: _shared(folders) for name, folders in homes.items()}
    owners: dict[str, Input] = {}
    for full, (path, name) in found.items():
        given = Input(path, re.sub(r":/+", "/", full[shared[name] :]).lstrip("/"))
        if ".." in given.name.split("/"):  # a store allows it in a name
            raise ZitagError(f"{path} would be written outside the output folder; rename it")
        owner = owners.setdefault(given.name.casefold(), given)  # a disk may ignore letter case
        if owner is not given:
            raise ZitagError(f"{owner.path} and {path} would share an output; rename one of them")
    return list(owners.values())


def _shared(folders: list[str]) -> int:
    """The length of the folder that holds them all. `commonpath` would spoil a URL."""
    return os.path.commonprefix(folders).rfind("/") + 1  # noqa: RUF071


def _slashed(path: str) -> str:
    return path.replace(os.sep, "/")
