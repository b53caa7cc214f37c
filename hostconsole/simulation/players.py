"""Answers any request at random. The console's own rolls and draws come from here too."""

from collections.abc import Iterator
from random import Random

from hostconsole.engine import journal
from hostconsole.engine.game import Game
from hostconsole.engine.identity import Option, Seat
from hostconsole.engine.requests import Choices, Deal, Decision, Dice, Pick, Shuffle


def choose(request: Choices, seat: Seat, chance: Random) -> Option:
    """Every legal choice is as likely."""
    while request.objection(seat, option := chance.choice(request.options)):
        pass
    return option


def roll(request: Dice, fallen: int, chance: Random) -> tuple[int, ...]:
    return tuple(chance.randrange(sides) + 1 for sides in request.sides[fallen:])


def draw(request: Deal | Shuffle, chance: Random) -> tuple[Seat, ...]:
    return tuple(
        chance.sample(request.among, len(request.roles if isinstance(request, Deal) else request.among))
    )


def answers(game: Game, chance: Random) -> Iterator[journal.Entry]:
    """The entries that settle the game's present request."""
    match request := game.request:
        case Choices():
            for seat in game.missing:
                yield journal.Chose(seat, choose(request, seat, chance))
            yield journal.Closed()
        case Dice():
            yield journal.Rolled(roll(request, len(game.fallen), chance))
        case Pick():
            yield journal.Picked(chance.choice(request.options))
        case Deal() | Shuffle():
            yield journal.Drawn(draw(request, chance))
        case Decision():
            yield journal.Decided(
                chance.choice(request.options), request.actors[0] if request.actors else None
            )
