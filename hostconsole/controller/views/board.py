"""What the window shows of a game in play: the moment, the players, the secrets and the results."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct


class Cell(NamedTuple):
    text: str
    share: float | None = None
    """How full its bar is, if it has one."""


class Token(NamedTuple):
    """A die, or a sign such as the tick of a player who has answered."""

    text: str
    is_settled: bool = False
    is_die: bool = False


class Card(NamedTuple):
    """Somebody's part in the moment."""

    name: str
    tokens: tuple[Token, ...] = ()
    note: Cell = Cell("")
    seat: int | None = None
    """Only if the room knows the player by this name."""

    @property
    def is_settled(self) -> bool:
        return all(token.is_settled for token in self.tokens)


class Progress(NamedTuple):
    caption: str
    done: int
    total: int


class Moment(Struct, frozen=True):
    """What is happening just now. It names nobody whom the room could not."""

    cards: tuple[Card, ...] = ()
    attackers: int = 0
    """In a battle, so many of the cards face the rest."""
    progress: Progress | None = None
    last_roll: str = ""

    @property
    def awaits_dice(self) -> bool:
        return any(token.is_die and not token.is_settled for card in self.cards for token in card.tokens)


class StatColumn(NamedTuple):
    key: str
    title: str


class PlayerRow(NamedTuple):
    seat: int
    name: str
    mark: str = ""
    note: str = ""
    is_out: bool = False
    stats: tuple[Cell, ...] = ()
    team: str = ""


class SecretRow(NamedTuple):
    seat: int
    name: str
    role: str
    """With any other secret stats."""
    choice: str
    is_out: bool


class Turn(Enum):
    DONE = auto()
    NOW = auto()
    TO_COME = auto()
    LAPSED = auto()


class AttackRow(NamedTuple):
    seat: int
    target: str
    turn: Turn


class DealView(NamedTuple):
    roles: tuple[str, ...]
    players: tuple[tuple[int, str], ...]


class SecretsView(Struct, frozen=True):
    rows: tuple[SecretRow, ...] = ()
    attacks: tuple[AttackRow, ...] = ()
    """In the order that they are played."""
    deal: DealView | None = None


class ResultRow(NamedTuple):
    place: str
    name: str
    role: str
    fate: str
