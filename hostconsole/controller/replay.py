"""Rebuilds a game from its steps, and checks that it comes out as it did when it was played."""

from hostconsole.chat.transcript import Transcript
from hostconsole.engine.game import Game
from hostconsole.engine.identity import Places
from hostconsole.engine.journal import Setup
from hostconsole.engine.refusal import Refusal, SecretRefusal
from hostconsole.engine.requests import Choices, Dice
from hostconsole.storage.record import Record, Status, Step, Summary, checksum
from hostconsole.themes import check_setup, rules_for


def setup_after(record: Record, steps: int) -> Setup:
    changes = (record.steps[number].setup for number in range(steps - 1, -1, -1))
    return next(filter(None, changes), record.setup)


def standing(game: Game) -> int:
    """A checksum of where the game stands. It is stored, so what goes into it is part of the format."""
    if isinstance(request := game.request, Choices) and game.table.choices:
        # Most steps are choices, which change none of this.
        return 0
    dice = (request.rollers, request.sides) if isinstance(request, Dice) else ((), ())
    places = (seat for seat in game.places or () if seat is not None)
    return checksum([game.table.round], game.table.living, game.rules.open_spots(), *dice, places)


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
            cause = "A choice is against the rules." if isinstance(refusal, SecretRefusal) else refusal
            raise Refusal(f"Step {number} does not replay: {cause}") from None
    _checked(setup)
    transcript = Transcript(record.lines, steps)
    seats = {line.seat or 0 for line in record.lines if line.step <= steps and not transcript.is_struck(line)}
    if game and not seats <= set(range(len(game.table.names))):
        raise Refusal("It has a PM for a player who is not in the game.")
    return game


def enter_step(game: Game, step: Step) -> None:
    if step.setup or not step.entries:
        raise Refusal("It is not a step of a game that has started.")
    for entry in step.entries:
        game.enter(entry)
    if standing(game) != step.standing:
        raise Refusal("It now ends differently from what was announced.")


def summarize(setup: Setup, game: Game | None) -> Summary:
    if game is None:
        return Summary(setup.theme, players=setup.players, mods=setup.mods)
    table, names = game.table, tuple(game.table.names)
    status: Status = "playing" if game.places is None else "abandoned" if game.abandoned else "finished"
    first, second = (None if seat is None else names[seat] for seat in game.places or Places())
    return Summary(
        setup.theme, status, names, first, second, table.round, setup.mods, tuple(table.past_seats)
    )


def _checked(setup: Setup) -> Setup:
    check_setup(setup)
    return setup
