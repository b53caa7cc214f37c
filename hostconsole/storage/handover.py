"""A game as one JSON file, for another console to take over."""

import re
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from hostconsole.chat import limits
from hostconsole.chat.transcript import Author, Kind, Line
from hostconsole.engine.names import visible
from hostconsole.engine.refusal import Refusal
from hostconsole.storage.record import Record, encode
from hostconsole.storage.soundness import Unsound, decode_record
from hostconsole.storage.upgrades import FORMAT_VERSION

FORMAT_NAME = "host-console-game"
LARGEST_FILE = 20_000_000

# A file comes from somebody else, and must not make the console offer commands that it would not write.
# Showdown trims U+FEFF like a space, and then runs what follows.
_TEXT = re.compile(r"[^/!.>\s\ufeff].*")
_SHAPES = {
    Kind.COMMAND: re.compile(r"[.!](?:roll|pick|shuffle) .+"),
    Kind.ASIDE: re.compile(rf"\.timer (?:\d+|end)|\.theme .+|\.close|{_TEXT.pattern}"),
    Kind.POINTS: re.compile(r"\.addpoints .+"),
    Kind.CLOSING: re.compile(r"\.done|\.win .+"),
}
_GUARDS = re.compile("[\u200b\u2060]")


class _File(Struct):
    format: str = ""
    version: int = 0
    game: msgspec.Raw = msgspec.Raw(b"null")


def dump(record: Record) -> bytes:
    """A command that the host typed is theirs to answer for, so it does not travel."""
    lines = tuple(line for line in record.lines if line.author is not Author.HOST or _is_sound(line))
    record = replace(record, lines=lines)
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
        record = decode_record(file.game, file.version)
    except Unsound as place:
        raise Refusal(f"That game file is damaged{str(place) and ' at '}{place}.") from None
    if not all(map(_is_sound, record.lines)):
        raise Refusal("That game file is damaged: it holds a line that the console would never write.")
    return record


def _is_sound(line: Line) -> bool:
    return (
        bool(_SHAPES.get(line.kind, _TEXT).fullmatch(line.text))
        and len(line.text.splitlines()) == 1
        and limits.length(line.text) <= limits.LONGEST_LINE
        and visible(line.text) == _GUARDS.sub("", line.text)
    )
