"""Next step: one prompt for each kind of thing that the console can be waiting for."""

from typing import TYPE_CHECKING

from hostconsole.controller.prompts.chance import DicePrompt, PickPrompt
from hostconsole.controller.prompts.choices import ChoicesPrompt
from hostconsole.controller.prompts.ending import OverPrompt, ReadOnlyPrompt
from hostconsole.controller.prompts.host_calls import DealPrompt, DecisionPrompt
from hostconsole.controller.prompts.prompt import Prompt
from hostconsole.controller.prompts.signups import SignupsPrompt
from hostconsole.engine.requests import Choices, Deal, Decision, Dice, Pick

if TYPE_CHECKING:
    from hostconsole.controller.console import Console


def for_game(console: "Console") -> Prompt:
    game = console.sitting.game
    if console.sitting.read_only:
        return ReadOnlyPrompt(console)
    if game is None:
        return SignupsPrompt(console)
    match request := game.request:
        case Choices():
            return ChoicesPrompt(console, request)
        case Dice():
            return DicePrompt(console, request)
        case Pick():
            return PickPrompt(console, request)
        case Deal():
            return DealPrompt(console, request)
        case Decision():
            return DecisionPrompt(console, request)
    return OverPrompt(console)
