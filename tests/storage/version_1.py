"""What release 1.0 stored, and how it read and played each game. These files are never regenerated."""

import json
import lzma
from functools import cache
from pathlib import Path

from hostconsole.storage.database import FILE_NAME

KEPT = Path(__file__).parent / "version-1"


@cache
def _unpacked(name):
    return lzma.decompress((KEPT / "corpus" / f"{name}.xz").read_bytes())


def corpus_store(folder):
    (folder / FILE_NAME).write_bytes(_unpacked(FILE_NAME))
    return folder


def corpus_games():
    """By name: how the game read when it was stopped, its `further` steps, and their `end`."""
    return json.loads(_unpacked("expected.json"))


def corpus_files():
    return json.loads(_unpacked("files.json"))
