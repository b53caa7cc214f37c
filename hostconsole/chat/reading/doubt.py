from typing import Generic, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Doubt(Struct, Generic[T], frozen=True):
    """What could not be read and why, with whatever the host may have meant. Never guessed at."""

    message: str
    offers: tuple[T, ...] = ()
