"""What has happened. The audience is part of the type, and a room event has no field for a secret."""

from typing import ClassVar

from msgspec import Struct

from hostconsole.engine.identity import Option, Pair, Seat, Word


class Event(Struct, frozen=True):
    """Worded by the template that bears its class name in snake case."""


class RoomEvent(Event, frozen=True):
    joins: ClassVar[bool] = False
    """Continues the line before it, which saves the host a paste."""
    reveals: ClassVar[bool] = False
    """Gives a secret away, so it is copied only when the host asks."""


class PlayerEvent(Event, frozen=True):
    """Told to one player by PM."""

    player: Seat

    @property
    def topic(self) -> str:
        """A newer PM on the same topic withdraws one that is still waiting."""
        return ""


class HostEvent(Event, frozen=True):
    """Seen only in the full export."""


class Caption(Event, frozen=True):
    """Public words for the window, never for the chat."""


class RoundBegins(Event, frozen=True):
    """Files what follows under this round. It has no words."""

    number: int


class RollCall(RoomEvent, frozen=True):
    """Becomes the roll commands. `rollers` is empty when naming them would unmask someone."""

    sides: tuple[int, ...]
    rollers: tuple[Seat, ...]


class PickCall(RoomEvent, frozen=True):
    """Becomes the pick command."""

    options: tuple[Seat | Word, ...]


class PickByDie(RoomEvent, frozen=True):
    """Stands in for a pick that is too long for one line."""

    options: tuple[Seat | Word, ...]


class HouseRuleInForce(RoomEvent, frozen=True):
    joins = True
    rule: Word


class HostRolled(RoomEvent, frozen=True):
    dice: tuple[int, ...]


class HostPicked(RoomEvent, frozen=True):
    result: Seat | Word


class PlayerJoined(RoomEvent, frozen=True):
    player: Seat


class PlayerLeft(RoomEvent, frozen=True):
    player: Seat


class PlayerRenamed(RoomEvent, frozen=True):
    old: str
    new: str


class PlayerSubstituted(RoomEvent, frozen=True):
    old: str
    new: str


class SpotNameChanged(RoomEvent, frozen=True):
    old: str
    new: str


class Reminder(RoomEvent, frozen=True):
    players: tuple[Seat, ...]


class RollOffOpens(RoomEvent, frozen=True):
    prize: Word
    players: tuple[Seat, ...]


class RollOffFell(RoomEvent, frozen=True):
    rolls: tuple[Pair, ...]


class RollOffTied(RoomEvent, frozen=True):
    joins = True
    players: tuple[Seat, ...]


class Winners(RoomEvent, frozen=True):
    first: Seat
    second: Seat


class SoleWinner(RoomEvent, frozen=True):
    first: Seat


class NoWinner(RoomEvent, frozen=True):
    pass


class GameAbandoned(RoomEvent, frozen=True):
    pass


class Correction(RoomEvent, frozen=True):
    line: str


class ChoiceConfirmed(PlayerEvent, frozen=True):
    choice: Option

    @property
    def topic(self) -> str:
        return f"reply {self.player}"


class ChoiceRefused(PlayerEvent, frozen=True):
    reason: str

    @property
    def topic(self) -> str:
        return f"reply {self.player}"


class MayNotPass(PlayerEvent, frozen=True):
    @property
    def topic(self) -> str:
        return f"reply {self.player}"


class ChoicesMade(HostEvent, frozen=True):
    choices: tuple[Pair, ...]


class RollOffPrompt(Caption, frozen=True):
    prize: Word
