"""Which files to tag, and where each one's output goes."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from model import ZitagError


def find_inputs(patterns: Iterable[str]) -> list[Path]:
    """A path that exists is taken literally, and any other as a glob. Each file comes once."""
    found: dict[Path, Path] = {}
    for pattern in patterns:
        for path in _matches(pattern):
            found.setdefault(Path(os.path.abspath(path)), path)
    return list(found.values())


def _matches(pattern: str) -> list[Path]:
    if os.path.isfile(pattern):
        return [Path(pattern)]
    if os.path.isdir(pattern):
        raise ZitagError(f"{pattern} is a folder; name its files, as in {Path(pattern, '*.txt')}")
    if os.path.exists(pattern):
        raise ZitagError(f"{pattern} is a pipe or device; save it to a file, or use `zitag tag`")
    paths = sorted(filter(os.path.isfile, glob.glob(os.path.expanduser(pattern), recursive=True)))
    if not paths:
        problem = "no such file" if glob.escape(pattern) == pattern else "matches no file"
        raise ZitagError(f"{pattern}: {problem}; check --input, which is read from {Path.cwd()}")
    return [Path(path) for path in paths]


def name_outputs(inputs: list[Path], folder: Path) -> list[Path]:
    """`a.txt` becomes `a.txt.jsonl`. Inputs that share a name keep the folders that part them."""
    paths = [Path(os.path.abspath(path)) for path in inputs]
    parents = defaultdict(list)
    for path in paths:
        parents[path.name].append(path.parent)
    roots = {name: os.path.commonpath(folders) for name, folders in parents.items()}
    outputs = [folder / f"{path.relative_to(roots[path.name])}.jsonl" for path in paths]
    # A disk may ignore letter case.
    owners: dict[str, Path] = {}
    sources = {path.resolve() for path in paths}
    for path, output in zip(inputs, outputs, strict=True):
        owner = owners.setdefault(str(output).casefold(), path)
        if owner is not path:
            raise ZitagError(f"{owner} and {path} differ only in letter case; rename one of them")
        if output.resolve() in sources:
            raise ZitagError(f"{output} is both an input and an output; choose another --output")
    return outputs
