"""What the window shows of a game in play: the moment, the players, the secrets and the results."""

from enum import Enum, auto

from msgspec import Struct


class Cell(Struct, frozen=True, gc=False):
    text: str
    share: float | None = None
    """How full its bar is, if it has one."""


class Token(Struct, frozen=True, gc=False):
    """A die, or a sign such as the tick of a player who has answered."""

    text: str
    is_settled: bool = False
    is_die: bool = False


class Card(Struct, frozen=True, gc=False):
    """Somebody's part in the moment."""

    name: str
    tokens: tuple[Token, ...] = ()
    note: Cell = Cell("")
    seat: int | None = None
    """Only if the room knows the player by this name."""

    @property
    def is_settled(self) -> bool:
        return all(token.is_settled for token in self.tokens)


class Progress(Struct, frozen=True, gc=False):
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


class StatColumn(Struct, frozen=True, gc=False):
    key: str
    title: str


class PlayerRow(Struct, frozen=True, gc=False):
    seat: int
    name: str
    mark: str = ""
    note: str = ""
    is_out: bool = False
    stats: tuple[Cell, ...] = ()
    team: str = ""


class SecretRow(Struct, frozen=True, gc=False):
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


class AttackRow(Struct, frozen=True, gc=False):
    seat: int
    target: str
    turn: Turn


class DealView(Struct, frozen=True, gc=False):
    roles: tuple[str, ...]
    players: tuple[tuple[int, str], ...]


class SecretsView(Struct, frozen=True):
    rows: tuple[SecretRow, ...] = ()
    attacks: tuple[AttackRow, ...] = ()
    """In the order that they are played."""
    deal: DealView | None = None


class ResultRow(Struct, frozen=True, gc=False):
    place: str
    name: str
    role: str
    fate: str
