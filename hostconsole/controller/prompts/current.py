"""Chooses the prompt for what the game is waiting for."""

from hostconsole.controller.outbox import Outbox
from hostconsole.controller.prompts.answers import AskPrompt
from hostconsole.controller.prompts.chance import DicePrompt, PickPrompt, ShufflePrompt
from hostconsole.controller.prompts.deal import DealPrompt
from hostconsole.controller.prompts.ending import OverPrompt, ReadOnlyPrompt
from hostconsole.controller.prompts.prompt import Prompt
from hostconsole.controller.prompts.signups import SignupsPrompt
from hostconsole.controller.state import State
from hostconsole.controller.view import Command
from hostconsole.engine.requests import Ask, Deal, Decision, Dice, Orders, Pick, Shuffle


def game_prompt(state: State, outbox: Outbox, start_practice: Command) -> Prompt:
    if state.hosted.read_only:
        return ReadOnlyPrompt(state)
    if state.hosted.game is None:
        return SignupsPrompt(state, start_practice)
    match request := state.hosted.request:
        case Ask():
            return AskPrompt(state, outbox, request)
        case Dice():
            return DicePrompt(state, outbox, request)
        case Pick():
            return PickPrompt(state, outbox, request)
        case Shuffle():
            return ShufflePrompt(state, outbox, request)
        case Deal():
            return DealPrompt(state, outbox, request)
        case Decision():
            # It brings the grammar of answers, which would slow the start.
            from hostconsole.controller.prompts.decision import DecisionPrompt

            return DecisionPrompt(state, outbox, request)
        case Orders():
            # It brings the whole grammar of commands, which most games never need.
            from hostconsole.controller.prompts.orders import OrdersPrompt

            return OrdersPrompt(state, outbox, request)
    return OverPrompt(state)
