"""Rebuilds a game from its steps, and checks that it comes out as it did when it was played."""

from collections.abc import Sequence
from zlib import crc32

from hostconsole.engine import journal
from hostconsole.engine.game import Game
from hostconsole.engine.journal import Entry, Setup
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.requests import Dice
from hostconsole.storage.record import Record, Step, Summary, encode
from hostconsole.themes import check_setup, rules_for


def setup_after(record: Record, steps: int) -> Setup:
    changes = (record.steps[number].setup for number in range(steps - 1, -1, -1))
    return next(filter(None, changes), record.setup)


def standing(game: Game, entries: Sequence[Entry]) -> int:
    """A checksum of what the room knows. It is stored, so what goes into it is part of the format."""
    if all(isinstance(entry, journal.Chose) for entry in entries):
        return 0
    sides = game.request.sides if isinstance(game.request, Dice) else ()
    places = tuple(game.places or ())
    return crc32(
        encode((entries, game.table.round, game.table.living, game.rules.open_spots(), sides, places))
    )


def replay(record: Record, steps: int) -> Game | None:
    """None while the game has not started. Refuses a record that the rules do not bear out."""
    if not 0 <= steps <= len(record.steps):
        raise Refusal("Some of its steps are missing.")
    setup, game = record.setup, None
    check_setup(setup)
    for number, step in enumerate(record.steps[:steps], 1):
        try:
            if step.setup and not game:
                setup = step.setup
            else:
                game = game or Game(rules_for(_checked(setup)))
                enter_step(game, step)
        except Refusal as refusal:
            # The refusal of a choice would name the choice.
            secret = any(isinstance(entry, journal.Chose) for entry in step.entries)
            cause = "A choice is against the rules." if secret else refusal
            raise Refusal(f"Step {number} does not replay: {cause}") from None
    _checked(setup)
    if game and any(
        not 0 <= (line.seat or 0) < len(game.table.names) for line in record.lines if line.step <= steps
    ):
        raise Refusal("It has a PM for a player who is not in the game.")
    return game


def enter_step(game: Game, step: Step) -> None:
    if step.setup or not step.entries:
        raise Refusal("It is not a step of a game that has started.")
    for entry in step.entries:
        game.enter(entry)
    if standing(game, step.entries) != step.standing:
        raise Refusal("It now ends differently from what was announced.")


def summarize(setup: Setup, game: Game | None) -> Summary:
    if game is None:
        return Summary(setup.theme, players=setup.players)
    names, rounds = tuple(game.table.names), game.table.round
    if game.places is None:
        return Summary(setup.theme, "playing", names, rounds=rounds)
    first, second = (None if seat is None else names[seat] for seat in game.places)
    return Summary(setup.theme, "abandoned" if game.abandoned else "finished", names, first, second, rounds)


def _checked(setup: Setup) -> Setup:
    check_setup(setup)
    return setup
