"""A game is its set-up and these entries. They are stored, so their names and fields are a file format."""

from msgspec import Struct


class Setup(Struct, frozen=True):
    theme: str
    players: tuple[str, ...] = ()
    spots: tuple[str, ...] = ()
    mods: tuple[str, ...] = ()
    house: dict[str, str] = {}


class _Entry(Struct, frozen=True, tag=True, tag_field="entry", omit_defaults=True):
    pass


class Started(_Entry, frozen=True):
    pass


class Chose(_Entry, frozen=True):
    seat: int
    option: int | str


class Closed(_Entry, frozen=True):
    pass


class Rolled(_Entry, frozen=True):
    """The next dice of the request: all of them, or one roll's worth."""

    values: tuple[int, ...]
    by_host: bool = False


class Picked(_Entry, frozen=True):
    option: int | str
    by_host: bool = False


class Drawn(_Entry, frozen=True):
    seats: tuple[int, ...]


class Decided(_Entry, frozen=True):
    option: int | str
    actor: int | None = None


class Left(_Entry, frozen=True):
    seat: int


class Joined(_Entry, frozen=True):
    name: str


class Renamed(_Entry, frozen=True):
    seat: int
    name: str


class Substituted(_Entry, frozen=True):
    seat: int
    name: str


class SpotRenamed(_Entry, frozen=True):
    spot: int
    name: str


class SpotAdded(_Entry, frozen=True):
    name: str


class Redealt(_Entry, frozen=True):
    pass


class Abandoned(_Entry, frozen=True):
    pass


Answer = Chose | Closed | Rolled | Picked | Drawn | Decided
Interruption = Left | Joined | Renamed | Substituted | SpotRenamed | SpotAdded | Redealt | Abandoned
Entry = Started | Answer | Interruption
