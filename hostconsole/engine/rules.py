"""What a theme is: a class whose generators yield events and requests, and read like its rules."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, TypeVar

from hostconsole.engine.events import Caption, Event, HouseRuleInForce, PlayerEvent, PlayerLeft, RoomEvent
from hostconsole.engine.identity import Seat, Spot, Word
from hostconsole.engine.journal import Setup
from hostconsole.engine.requests import Request
from hostconsole.engine.table import Table

T = TypeVar("T")
Script = Generator[Event | Request, Any, T]


class CutShort(Exception):
    """Ends the round here. The game ends too if it is decided; otherwise a round begins."""


class HouseRule(NamedTuple):
    key: str
    values: tuple[str, ...]
    """The first is the default."""
    mod: str | None = None
    """The modification that it belongs to, if any."""


class Rules(ABC):
    """An instance is one game's state. It is copied between rounds, so it keeps only plain data."""

    key: ClassVar[str]
    variant_of: ClassVar[str | None] = None
    fewest_players: ClassVar[int] = 2
    uses_spots: ClassVar[bool] = False
    spots_can_be_added: ClassVar[bool] = False
    mods: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Each modification, with the spots that it adds to the list."""
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    sides: ClassVar[tuple[Word, ...]]
    """Who can win, for the odds."""

    def __init__(self, setup: Setup) -> None:
        self.table = Table(setup)
        self.house = {
            rule.key: setup.house.get(rule.key, rule.values[0])
            for rule in self.house_rules
            if rule.mod is None or rule.mod in setup.mods
        }

    @abstractmethod
    def opening(self) -> Script[None]: ...

    @abstractmethod
    def round(self) -> Script[None]: ...

    @abstractmethod
    def decided(self) -> bool: ...

    @abstractmethod
    def contenders(self) -> Sequence[Sequence[Seat]]:
        """Once decided: groups with a claim to the places, best first. Roll-offs rank within a group."""

    @abstractmethod
    def side_of(self, winner: Seat) -> Word: ...

    def next_round(self) -> int:
        return self.table.round + 1

    def verdict(self) -> Iterable[RoomEvent]:
        """Why the game is over, if the last line has not made that plain."""
        return ()

    def unmasking(self) -> Iterable[RoomEvent]:
        """The secrets that are announced with the winners."""
        return ()

    def recap(self, history: Iterable[Event]) -> Iterable[RoomEvent]:
        """What else the host may share afterwards."""
        return ()

    def briefing(self, seat: Seat) -> Iterable[PlayerEvent]:
        """What whoever takes this seat must be told."""
        return ()

    def roles(self) -> Mapping[Seat, Word]:
        """Secret."""
        return {}

    def open_spots(self) -> Sequence[Spot]:
        return ()

    def status(self) -> Caption | None:
        return None

    def badges(self) -> Mapping[Seat, Caption]:
        """Public notes beside players' names."""
        return {}

    def advice(self) -> Iterable[Caption]:
        """What the host should know of this set-up before starting."""
        return ()

    def unusual_house_rules(self) -> Iterator[RoomEvent]:
        for rule in self.house_rules:
            if self.house.get(rule.key, rule.values[0]) != rule.values[0]:
                yield HouseRuleInForce(Word(f"{rule.key}.{self.house[rule.key]}"))

    def see_off(self) -> Script[None]:
        """Puts out, and announces, everyone whom the host has removed."""
        table = self.table
        while table.leaving:
            seat = table.leaving.pop(0)
            table.put_out(seat)
            table.gone.add(seat)
            table.choices.pop(seat, None)
            yield PlayerLeft(seat)

    def catch_up(self) -> Script[None]:
        """Called after each battle and each broken-off request: the points where leaving is safe."""
        yield from self.see_off()
        if self.decided():
            raise CutShort
