"""What the readers hand back when they are not sure."""

from typing import Generic, TypeVar

from msgspec import Struct

from hostconsole.engine.names import quote

T = TypeVar("T")


class Doubt(Struct, Generic[T], frozen=True):
    """What could not be read and why, with whatever the host may have meant. Never guessed at."""

    message: str
    offers: tuple[T, ...] = ()
    unquoted: str = ""
    """The message without the text that it is about, which may be a PM entered at the wrong step."""


class ListRead(Struct):
    names: list[str] = []
    withdrawn: list[str] = []
    doubts: list[Doubt[str]] = []
    remarks: list[Doubt[str]] = []
    """What was left out on purpose, such as a title or a repeat."""
    theme: str = ""
    """The game that the bot has announced, in its words."""
    from_chat: bool = False


def doubt_about(text: str, verdict: str, offers: tuple[T, ...] = ()) -> Doubt[T]:
    return Doubt(f"{quote(text)} {verdict}", offers, f"That {verdict}")
