"""Checks a journal's answer against the request that it is for, and gives it its types."""

from collections.abc import Sequence
from typing import TypeVar

from hostconsole.engine import journal
from hostconsole.engine.forms import Answer
from hostconsole.engine.identity import Option, Seat
from hostconsole.engine.refusal import Refusal, SecretRefusal
from hostconsole.engine.requests import Ask, Deal, Shuffle
from hostconsole.engine.table import Table

OptionT = TypeVar("OptionT", bound=Option)


def check_answer(table: Table, request: Ask, seat: Seat, answer: object) -> Answer:
    if seat in request.of:
        return request.check(seat, answer)
    if seat in table.out_in:
        raise Refusal(f"{table.names[seat]} is out of the game.")
    raise (SecretRefusal if request.anonymous else Refusal)(f"{table.names[seat]} is not being asked.")


def check_dice(values: Sequence[int], sides: Sequence[int]) -> None:
    if not 0 < len(values) <= len(sides):
        raise Refusal(f"That is {len(values)} dice, and the game needs {len(sides)}.")
    for value, most in zip(values, sides, strict=False):
        if not 1 <= value <= most:
            raise Refusal(f"A d{most} shows 1 to {most}, so it cannot be {value}.")


def check_drawn(entry: journal.Drawn, request: Deal | Shuffle) -> list[Seat]:
    if isinstance(request, Deal) and len(request.among) < request.fewest:
        raise Refusal(
            f"The deal needs {request.fewest} players, and there are {len(request.among)}. Add one."
        )
    count = len(request.labels if isinstance(request, Deal) else request.among)
    if not len(entry.seats) == len(set(entry.seats)) == count:
        raise Refusal(f"That takes {count} different players.")
    return [among(seat, request.among) for seat in entry.seats]


def among(value: int | str, options: Sequence[OptionT]) -> OptionT:
    """The option that a journal's bare number or word stands for."""
    if value not in options:
        raise Refusal("That is not one of the options.")
    return options[options.index(value)]
