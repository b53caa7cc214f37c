"""A game as it is kept. These names and fields are format version 1: see docs/formats.md."""

from collections.abc import Iterable
from typing import Literal
from zlib import crc32

import msgspec
from msgspec import Struct

from hostconsole.chat.transcript import Line, Transcript
from hostconsole.engine.journal import Entry, Setup

FORMAT_VERSION = 1

Status = Literal["setup", "playing", "finished", "abandoned"]
Draw = tuple[int | str, ...]


def checksum(*lists: Iterable[int | str]) -> int:
    return crc32("|".join(",".join(map(str, each)) for each in lists).encode())


def _draw_key(name: str, among: Draw) -> str:
    return f"{name} {checksum(among):08x}"


class Step(Struct, frozen=True, omit_defaults=True):
    """What one undo takes back: a change to the set-up, or some entries in the journal."""

    label: str
    """Public, as it is shown beside Undo."""
    setup: Setup | None = None
    entries: tuple[Entry, ...] = ()
    heard: tuple[str, ...] = ()
    """Fingerprints of the chat that it was read from."""
    standing: int = 0
    """A checksum of the game afterwards, by which a replay is known to match."""


class Summary(Struct, frozen=True):
    """What the history shows without replaying anything."""

    theme: str
    status: Status = "setup"
    players: tuple[str, ...] = ()
    first: str | None = None
    second: str | None = None
    rounds: int = 0
    mods: tuple[str, ...] = ()
    replaced: tuple[str, ...] = ()
    """The ids of the names that a rename or a substitute has replaced."""

    @property
    def is_over(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def outcome(self) -> str:
        if not self.is_over:
            return "Not started" if self.status == "setup" else "Unfinished"
        if self.first is None:
            return "Abandoned" if self.status == "abandoned" else "No winner"
        return f"{self.first} wins" + (f", {self.second} is second" if self.second else "")


class Memory(Struct, frozen=True):
    """What outlives an undo."""

    draws: dict[str, Draw] = {}
    late: tuple[str, ...] = ()
    """Fingerprints of late choices, which must not count in the next round."""

    def draw(self, name: str, among: Draw) -> Draw | None:
        """A private draw falls the same way after an undo, for as long as the seats are the same."""
        return self.draws.get(_draw_key(name, among))

    def with_draw(self, name: str, among: Draw, drawn: Draw) -> "Memory":
        return Memory({**self.draws, _draw_key(name, among): drawn}, self.late)

    def with_late(self, fingerprints: Iterable[str]) -> "Memory":
        return Memory(self.draws, (*self.late, *fingerprints))


class Record(Struct, frozen=True):
    id: str
    date: str
    summary: Summary
    setup: Setup
    """Before the first step."""
    steps: tuple[Step, ...] = ()
    cursor: int = 0
    """How many steps are in force. The rest can be redone."""
    lines: tuple[Line, ...] = ()
    memory: Memory = Memory()

    @property
    def transcript(self) -> Transcript:
        return Transcript(self.lines, self.cursor)


# Seats, spots and words are written as the bare numbers and strings that they are.
encode = msgspec.json.Encoder(enc_hook=lambda it: int(it) if isinstance(it, int) else str(it)).encode
