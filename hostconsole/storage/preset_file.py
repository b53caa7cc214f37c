"""A free game's set-up as a small JSON file, for other hosts. It holds no players and no lines."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from hostconsole.engine.journal import Column, Setup
from hostconsole.engine.refusal import Refusal
from hostconsole.storage.files import write_file

FORMAT_NAME = "host-console-preset"
FORMAT_VERSION = 1
LARGEST_FILE = 100_000


class _Column(Struct, forbid_unknown_fields=True):
    name: str
    start: int | str = 0
    secret: bool = False


class _Heading(Struct):
    format: str = ""
    version: int = 0


class _File(_Heading, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1)]
    columns: tuple[_Column, ...] = ()
    teams: tuple[str, ...] = ()


def save(preset: Setup, path: Path) -> None:
    columns = tuple(_Column(it.name, it.start, it.secret) for it in preset.columns)
    file = _File(FORMAT_NAME, FORMAT_VERSION, name=preset.title, columns=columns, teams=preset.teams)
    write_file(path, msgspec.json.format(msgspec.json.encode(file)) + b"\n")


def load(path: Path, theme: str) -> Setup:
    """Checks the file's form. Its names and numbers are the theme's to check."""
    try:
        with path.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"That file cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise Refusal(f"That file is over {LARGEST_FILE // 1000} kB, which is too large to be a preset.")
    heading = _Heading()
    try:
        text = data.decode("utf-8-sig")
        heading = msgspec.json.decode(text, type=_Heading)
        if heading == _Heading(FORMAT_NAME, FORMAT_VERSION):
            file = msgspec.json.decode(text, type=_File)
            columns = tuple(Column(it.name, it.start, it.secret) for it in file.columns)
            return Setup(theme, title=file.name, columns=columns, teams=file.teams)
    except msgspec.ValidationError as error:
        if heading.format == FORMAT_NAME:
            raise Refusal(f"That preset is damaged. {str(error)[:200]}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("That file is damaged, or is not JSON.") from None
    if heading.format == FORMAT_NAME and heading.version > FORMAT_VERSION:
        raise Refusal("That preset is from a newer Host Console. Update this one to open it.")
    raise Refusal("That file is not a Host Console preset.")
