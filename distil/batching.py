"""Batches for the teacher, which pads, so that sentences of like length go together."""

from collections.abc import Sequence

from distil.teacher import Teacher
from model.data.example import Example


def by_length(lengths: Sequence[int], characters: int) -> list[list[int]]:
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if not batches or (len(batches[-1]) + 1) * lengths[index] > characters:
            batches.append([])
        batches[-1].append(index)
    return batches


def label_all(teacher: Teacher, texts: Sequence[str]) -> list[Example]:
    found: dict[int, Example] = {}
    for batch in by_length([len(text) for text in texts], 600):
        found.update(zip(batch, teacher.label([texts[i] for i in batch]), strict=True))
    return [found[i] for i in range(len(texts))]
