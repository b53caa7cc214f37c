"""A game with simulated players, in which the host does only what a real game would leave to them."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from hostconsole.chat.wording import word
from hostconsole.controller.arranging import default_setup
from hostconsole.controller.moves import Moves
from hostconsole.controller.sitting import new_record
from hostconsole.engine.requests import Choices, Dice, Pick
from hostconsole.simulation import players
from hostconsole.themes import THEMES

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

_PLAYERS = ("Fire", "Acorn", "Purple", "Tree", "Wren", "Moss")


def themes() -> dict[str, str]:
    return {key: word(key) for key in THEMES}


def start(console: "Console", theme: str) -> None:
    """If that theme is the one being set up, its spots, modifications and house rules are used."""
    at_hand = console.sitting.setup
    setup = at_hand if at_hand.theme == theme and not console.sitting.game else default_setup(theme=theme)
    sitting = console.sit(new_record(replace(setup, players=_PLAYERS)), practice=True)
    Moves(sitting, host="").start()
    console.switch_to(sitting)


def is_due(console: "Console") -> bool:
    """The players answer, and the dice fall, once the host has copied what asks for them."""
    sitting = console.sitting
    if not (sitting.practice and sitting.game) or sitting.to_redo or console.errand or console.outbox.waiting:
        return False
    return bool(sitting.game.missing) or isinstance(sitting.game.request, Dice | Pick)


def play_on(console: "Console") -> None:
    game, moves, chance = console.sitting.running, console.moves, console.chance
    match request := game.request:
        case Choices():
            seat = chance.choice(game.missing)
            moves.choose({seat: players.choose(request, seat, chance)})
        case Dice():
            moves.roll(players.roll(request, len(game.fallen), chance))
        case Pick():
            moves.pick(chance.choice(request.options))


def coaching(console: "Console") -> str:
    if (game := console.sitting.game) is None:
        return "Start the game to go on."
    if console.outbox.waiting:
        return "Copy what waits under To send. In a real game you would now paste it into the chat."
    if console.sitting.to_redo:
        return "The players wait while there is something to redo. Redo it, or enter the step yourself."
    if game.missing:
        return "PMs are coming in. In a real game you would paste them, or type a name and a choice."
    if isinstance(game.request, Dice | Pick):
        return "The bot is rolling. In a real game you would type or paste its result."
    return "That was a whole game." if game.places is not None else "Now it is up to you: see Next step."
