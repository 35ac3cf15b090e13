"""Files, on a disk or in any store that Beam's FileSystems reach."""

import glob
import io
import os
import shutil
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import IO, Any

from apache_beam.io.filesystem import CompressionTypes
from apache_beam.io.filesystems import FileSystems
from apache_beam.options.pipeline_options import PipelineOptions

from model import ZitagError

Stamp = tuple[int, float]  # a file's size, and when it last changed

_PLAIN = {"compression_type": CompressionTypes.UNCOMPRESSED}  # Beam's gzip accepts a cut file


def beam_options(flags: Sequence[str]) -> PipelineOptions:
    """Also hands them to Beam's file systems."""
    options = PipelineOptions(list(flags))
    FileSystems.set_options(options)
    return options


def is_local(path: str) -> bool:
    return FileSystems.get_scheme(path) is None


def absolute(path: str) -> str:
    return os.path.abspath(path) if is_local(path) else path.rstrip("/")


@cache
def _by_scheme(scheme: str | None) -> Any:
    try:
        return FileSystems.get_filesystem(f"{scheme}://" if scheme else ".")
    except ValueError:
        raise ZitagError(
            f"Beam can't reach {scheme}:// here; install its extra, such as apache-beam[aws]"
        ) from None


def _system(path: str) -> Any:
    return _by_scheme(FileSystems.get_scheme(path))


def exists(path: str) -> bool:
    return _system(path).exists(path)


def stamp(path: str) -> Stamp:
    metadata = _system(path).metadata(path)
    return metadata.size_in_bytes, metadata.last_updated_in_seconds


def is_file(path: str) -> bool:
    return os.path.isfile(path) if is_local(path) else not path.endswith("/") and exists(path)


def matching(pattern: str) -> list[str]:
    """Beam's matcher would walk a whole disk for `/*.txt`, so a local glob is Python's."""
    if is_local(pattern):
        paths = glob.glob(os.path.expanduser(pattern), recursive=True)
        return sorted(filter(os.path.isfile, paths))
    return sorted(found.path for found in _system(pattern).match([pattern])[0].metadata_list)


def under(folder: str) -> list[str]:
    """Every file in a folder, however deep."""
    if is_local(folder):
        return matching(os.path.join(glob.escape(folder), "**"))
    return matching(f"{folder.rstrip('/')}/**")


def reading(path: str) -> IO[bytes]:
    return _system(path).open(path, **_PLAIN)


def read(path: str) -> bytes:
    with reading(path) as stream:
        return stream.read()


def writing(path: str) -> IO[bytes]:
    return _system(path).create(path, **_PLAIN)


def temporary(folder: str) -> str:
    return f"{folder}/{uuid.uuid4().hex}"


@contextmanager
def whole(path: str, scratch: str) -> Iterator[IO[bytes]]:
    """Writes in the scratch folder, and then moves the file into place."""
    partial = temporary(scratch)
    try:
        with writing(partial) as stream:
            yield stream
    except OSError as error:
        error.filename = path
        with suppress(OSError):
            remove(partial)  # the disk may be full
        raise
    move(partial, path)


def sync(stream: IO[bytes]) -> None:
    stream.flush()
    with suppress(io.UnsupportedOperation):  # an object store keeps all of an upload or none
        os.fsync(stream.fileno())


def move(source: str, target: str) -> None:
    if is_local(target):
        os.makedirs(os.path.dirname(target), exist_ok=True)
    _system(source).rename([source], [target])


def remove(path: str) -> None:
    """Beam would read a local name as a glob."""
    if is_local(path):
        with suppress(FileNotFoundError):
            os.remove(path)
    elif exists(path):
        _system(path).delete([path])


def remove_folder(folder: str) -> None:
    if is_local(folder):
        shutil.rmtree(folder, ignore_errors=True)
    elif paths := under(folder):
        _system(folder).delete(paths)
