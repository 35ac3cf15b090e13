"""The teacher: the lower layers of a BERT, under the same CRF as the small networks."""

import json
import warnings
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn

from model.data.example import Example
from model.errors import ZitagError
from model.kernels import lattice
from model.kernels.layout import Layout
from model.nn.crf import Head
from model.scheme import Scheme
from model.store import write_whole
from model.text import Folding
from model.training.learner import has_bfloat16

Pieces = list[tuple[int, int]]  # where each word piece lies in its text

WEIGHTS = "teacher.safetensors"

# BERT's vocabulary lacks these.
_PLAIN = str.maketrans("“”‘’—–…", "\"\"''--.")


class Teacher(nn.Module):
    def __init__(self, bert: str, layers: int, frozen: int, labels: Sequence[str]) -> None:
        super().__init__()
        self.labels = list(labels)
        self.settings = {"bert": bert, "layers": layers, "frozen": frozen, "labels": self.labels}
        self._tokenizer, self.bert = _pretrained(bert, layers)
        self._fold = Folding.build(digits=False)
        self._scheme = Scheme("BIOES", tuple(labels))
        self.head = Head(self.bert.config.hidden_size, self._scheme)
        self._bfloat16 = False
        self._lower = [self.bert.embeddings, *self.bert.encoder.layer[:frozen]]
        for module in self._lower:
            module.requires_grad_(False)

    @classmethod
    def read(cls, folder: Path) -> "Teacher":
        if not (folder / WEIGHTS).is_file():
            raise ZitagError(f"{folder} holds no finished teacher; run `python -m distil teach`")
        with safetensors.safe_open(folder / WEIGHTS, "pt") as file:
            teacher = cls(**json.loads(file.metadata()["settings"]))
        teacher.load_state_dict(safetensors.torch.load_file(folder / WEIGHTS), strict=False)
        return teacher

    def write(self, folder: Path) -> None:
        metadata = {"settings": json.dumps(self.settings)}
        write_whole(folder / WEIGHTS, safetensors.torch.save(self.learned(), metadata))

    def learned(self) -> dict[str, Tensor]:
        return {name: p for name, p in self.named_parameters() if p.requires_grad}

    def prepare(self, device: str, learning: bool) -> None:
        """A CPU learns in bfloat16 if it can. Otherwise layers that don't learn run in int8."""
        self.to(device).train(learning)
        for module in self._lower:
            module.eval()
        self._bfloat16 = learning and device == "cpu" and has_bfloat16(torch.device(device))
        if device == "cpu" and not self._bfloat16:
            with warnings.catch_warnings(action="ignore"):
                from torch.ao import quantization

                config = {nn.Linear: quantization.per_channel_dynamic_qconfig}
                for layer in self._lower[1:] if learning else self.bert.encoder.layer:
                    quantization.quantize_dynamic(layer, config, inplace=True)

    def loss(self, examples: Sequence[Example]) -> Tensor:
        states, layout, pieces = self._states([example.text for example in examples])
        tags = np.concatenate(list(map(self._tags, examples, pieces)))
        return self.head.loss(states, torch.from_numpy(tags).to(states.device), layout)

    @torch.no_grad()
    def label(self, texts: Sequence[str]) -> list[Example]:
        states, layout, pieces = self._states(texts)
        emissions = self.head(states)[0].contiguous().cpu().numpy()
        path = lattice.viterbi(emissions, layout.offsets, self.head.transitions().cpu().numpy())
        scheme, examples = self._scheme, []
        for text, places, first in zip(texts, pieces, layout.offsets, strict=False):
            tags = path[first : first + len(places)]
            bounds = np.flatnonzero(scheme.opens[tags]), np.flatnonzero(scheme.closes[tags])
            spans = [
                (places[a][0], places[b][1], scheme.labels[scheme.label_of[tags[a]]])
                for a, b in zip(*bounds, strict=True)
            ]
            examples.append(Example(text, [span for span in spans if span[0] < span[1]]))
        return examples

    def _states(self, texts: Sequence[str]) -> tuple[Tensor, Layout, list[Pieces]]:
        """The closing [SEP] counts as a piece, so that no text has none."""
        batch = self._tokenizer(
            [self._fold(text).translate(_PLAIN) for text in texts],
            padding=True,
            truncation=True,
            max_length=self.bert.config.max_position_embeddings,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        places, device = batch.pop("offset_mapping").tolist(), self.head.legal.device
        lengths = batch["attention_mask"].sum(1).numpy() - 1
        with torch.autocast("cpu", enabled=self._bfloat16):
            states = self.bert(**batch.to(device)).last_hidden_state.float()
        states = states[:, 1:][batch["attention_mask"][:, 1:].bool()]
        layout = Layout(np.cumsum([0, *lengths]), device)
        return states, layout, [row[1 : n + 1] for row, n in zip(places, lengths, strict=True)]

    def _tags(self, example: Example, pieces: Pieces) -> np.ndarray:
        """A span takes the pieces that start in it."""
        starts, spans = [start for start, _ in pieces[:-1]], []
        for start, end, label in example.spans:
            first, last = np.searchsorted(starts, [start, end]).tolist()
            if first < last:
                spans.append((first, last, label))
        return self._scheme.encode(spans, len(pieces))


def _pretrained(name: str, layers: int) -> tuple[Any, Any]:
    try:
        transformers = import_module("transformers")
    except ModuleNotFoundError:
        raise ZitagError('this needs transformers; run: pip install -e ".[distil]"') from None
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        bert = transformers.BertModel.from_pretrained(name, add_pooling_layer=False)
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise ZitagError(f"{name}: can't be loaded ({reason}); check --bert") from None
    del bert.encoder.layer[layers:]
    return tokenizer, bert
