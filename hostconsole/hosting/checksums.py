"""The numbers by which a replay is known to match the game as it was played.

They are stored with each step, so what goes into them is part of the file format.
"""

from itertools import chain

from hostconsole.engine.game import Game
from hostconsole.engine.requests import Ask, Dice
from hostconsole.storage.record import checksum


def game_checksum(game: Game) -> int:
    """Of the round, the living, the lists, the dice that are asked for and the places."""
    if _is_collecting(game):
        return 0
    table, request = game.table, game.request
    rollers, sides = (request.rollers, request.sides) if isinstance(request, Dice) else ((), ())
    return checksum(
        [table.round],
        table.living,
        chain.from_iterable(named.open for named in table.lists.values()),
        (-1 if seat is None else seat for seat in rollers),
        sides,
        game.places.seats if game.places else (),
    )


def table_checksum(game: Game) -> int:
    """Of the stats, counters and teams. 0 stands for "not checked"."""
    if _is_collecting(game):
        return 0
    table, seats = game.table, game.table.seats
    return checksum(
        *((key, *(str(table.stats[key][seat]) for seat in seats)) for key in sorted(table.stats)),
        *((key, table.counters[key].value) for key in sorted(table.counters)),
        (table.teams.get(seat, "") for seat in seats),
    )


def _is_collecting(game: Game) -> bool:
    """Most steps are answers to an open question, which change nothing else."""
    return isinstance(game.request, Ask) and bool(game.request.answers)
