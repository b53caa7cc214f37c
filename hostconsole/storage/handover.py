"""A game as one JSON file, for another console to take over."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct

from hostconsole.chat import limits
from hostconsole.chat.transcript import Kind, Line
from hostconsole.engine.refusal import Refusal
from hostconsole.storage.record import FORMAT_VERSION, Record, encode

FORMAT_NAME = "host-console-game"
LARGEST_FILE = 20_000_000

# A file comes from somebody else, and must not make the console offer commands that it would not write.
_TEXT = re.compile(r"[^/!.>\s].*")
_SHAPES = {
    Kind.COMMAND: re.compile(r"[.!](?:roll|pick) .+"),
    Kind.ASIDE: re.compile(rf"\.timer \d+|{_TEXT.pattern}"),
    Kind.POINTS: re.compile(r"\.addpoints .+"),
    Kind.CLOSING: re.compile(r"\.done|\.win .+"),
}


class _File(Struct):
    format: str = ""
    version: int = 0
    game: msgspec.Raw = msgspec.Raw(b"null")


def dump(record: Record) -> bytes:
    return encode({"format": FORMAT_NAME, "version": FORMAT_VERSION, "game": record}) + b"\n"


def load(path: Path) -> Record:
    """Checks the file's form. Whether the game keeps the rules shows when it is replayed."""
    try:
        with path.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"That file cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise Refusal(f"That file is over {LARGEST_FILE // 1_000_000} MB, which is too large to be a game.")
    try:
        file = msgspec.json.decode(data.decode("utf-8-sig"), type=_File)
    except msgspec.ValidationError:
        file = _File()
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal("That file is damaged, or is not JSON.") from None
    if file.format != FORMAT_NAME or file.version < 1:
        raise Refusal("That file is not a Host Console game.")
    if file.version > FORMAT_VERSION:
        raise Refusal("That game is from a newer Host Console. Update this one to open it.")
    try:
        record = msgspec.json.decode(file.game, type=Record)
    except msgspec.DecodeError as error:
        # Only the place is given: the rest of the error could quote a secret.
        place = str(error).partition(" - at ")[2]
        raise Refusal(f"That game file is damaged{place and ' at '}{place}.") from None
    if not all(map(_is_sound, record.lines)):
        raise Refusal("That game file is damaged: it holds a line that the console would never write.")
    return record


def _is_sound(line: Line) -> bool:
    return (
        bool(_SHAPES.get(line.kind, _TEXT).fullmatch(line.text))
        and len(line.text.splitlines()) == 1
        and limits.length(line.text) <= limits.LONGEST_LINE
        and (line.seat is not None) == (line.kind is Kind.PM)
    )
