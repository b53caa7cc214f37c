"""Writes a file whole or not at all, and for this user alone, as it may hold secrets."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from hostconsole.engine.refusal import Refusal


@contextmanager
def drafted(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the file's place at the end."""
    # Not `tempfile`: where a folder on Windows denies writing, it tries two thousand million names.
    draft = path.with_name(".hostconsole-draft")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o600)) as stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def write_file(path: Path, data: bytes) -> None:
    try:
        with drafted(path) as draft:
            draft.write(data)
    except OSError as error:
        raise Refusal(f"The file could not be written in {path.parent}: {error.strerror}.") from None
