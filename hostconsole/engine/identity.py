"""What the rules talk about. Names are only labels on these, so a rename disturbs nothing."""

from typing import NamedTuple, Self


class _Identity(int):
    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Seat(_Identity):
    """A place in the PL."""

    __slots__ = ()


class Spot(_Identity):
    """A place in the host's list of spots."""

    __slots__ = ()


class Word(str):
    """A term of the game, such as a role, that the wording spells out. A plain `str` is users' text."""

    __slots__ = ()


Option = Seat | Spot | Word

PASS = Word("pass")


class Pair(NamedTuple):
    """A player with their die, choice or target."""

    seat: Seat
    value: int | Word


class Places(NamedTuple):
    first: Seat | None = None
    second: Seat | None = None
