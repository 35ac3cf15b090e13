"""Let the teacher label a text file. Run it again to resume."""

import argparse
import json
from pathlib import Path

import torch
from tqdm import tqdm

from distil import records
from distil.batching import label_all
from distil.teacher import Teacher
from model.commands import options
from model.data.files import read_lines
from model.device import resolve_device
from model.errors import ZitagError

_BLOCK = 1000  # sentences
_LONGEST = 500  # BERT reads no more at once


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("input", type=Path, help="sentences, such as `choose` writes")
    parser.add_argument("--teacher", type=Path, required=True, help="the folder from `teach`")
    parser.add_argument("--output", type=Path, required=True, help="a JSONL file")
    options.add_device(parser)
    options.add_encoding(parser)


def run(arguments: argparse.Namespace) -> None:
    texts = []
    for number, line in read_lines(arguments.input, arguments.encoding):
        if len(line) > _LONGEST:
            raise ZitagError(
                f"{arguments.input}, line {number}: over {_LONGEST} characters; "
                "run `python -m distil choose` on the file first"
            )
        if line.strip():
            texts.append(line)
    done = _done(arguments.output, texts)
    torch.set_num_threads(arguments.threads)
    teacher = Teacher.read(arguments.teacher)
    teacher.prepare(resolve_device(arguments.device), learning=False)
    arguments.output.parent.mkdir(parents=True, exist_ok=True)
    with arguments.output.open("ab") as file, tqdm(total=len(texts), initial=done) as bar:
        for start in range(done, len(texts), _BLOCK):
            block = label_all(teacher, texts[start : start + _BLOCK])
            file.write(records.encode(block))
            file.flush()
            bar.update(len(block))


def _done(path: Path, texts: list[str]) -> int:
    """How many sentences the file holds already. A line that a kill cut short is dropped."""
    if not path.exists():
        return 0
    with path.open("r+b") as file:
        lines = file.readlines()
        for number, line in enumerate(lines):
            opening = json.dumps({"text": "".join(texts[number : number + 1])}, ensure_ascii=False)
            expected = opening[:-1].encode()
            if not (line.startswith(expected) or expected.startswith(line)):
                raise ZitagError(
                    f"{path}, line {number + 1}: is from another input; choose another --output"
                )
        whole = [line for line in lines if line.endswith(b"\n")]
        file.truncate(sum(map(len, whole)))
    return len(whole)
