"""Runs that are made once. Each leaves a small record, so that a later command can skip it."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w

from model import store
from model.training import checkpoint
from model.training.loop import train
from model.training.report import say

Table = dict[str, dict[str, Any]]  # a config, as TOML reads
Record = dict[str, Any]


@dataclass(frozen=True)
class Lab:
    data: Path = Path("data")
    runs: Path = Path("runs")  # model folders and checkpoints, which can be lost
    results: Path = Path("experiments/results")  # records, which are kept
    device: str = "auto"

    def record(self, name: str) -> Record | None:
        path = self.results / f"{name}.json"
        return json.loads(path.read_bytes()) if path.exists() else None

    def run(
        self, name: str, config: Table, score: Callable[[Path], Record] | None = None
    ) -> Record:
        """Trains, or resumes, unless there is a record of this config. `score` adds to it."""
        record = self.record(name)
        if record and record["config"] == config:
            return record
        say(f"== {name}")
        folder, source = self.runs / name, tomli_w.dumps(config)
        written = folder / "config.toml"
        begun = written.exists() and written.read_text("utf-8") == source
        if not (begun and (folder / "model.json").exists()) or (folder / checkpoint.NAME).exists():
            train(source, folder, self.device, overwrite=not begun)
        record = {"config": config, **store.read(folder).card, **(score(folder) if score else {})}
        path = self.results / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        rows = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items())
        store.write_whole(path, ("{\n" + ",\n".join(rows) + "\n}\n").encode())
        return record
