"""The secret panel: roles, this round's choices, and what the host can do about each."""

from functools import partial
from typing import TYPE_CHECKING

from hostconsole.chat.wording import word
from hostconsole.controller.sitting import Sitting
from hostconsole.controller.view import Action, DealView, SecretRow, SecretsView
from hostconsole.engine.events import ChoiceConfirmed, MayNotPass
from hostconsole.engine.identity import PASS, Seat
from hostconsole.engine.requests import Choices, Deal

if TYPE_CHECKING:
    from hostconsole.controller.console import Console


def view(sitting: Sitting) -> SecretsView:
    if (game := sitting.game) is None:
        return SecretsView()
    table, request, label = game.table, game.request, sitting.scribe.narrator.label
    if isinstance(request, Deal):
        players = tuple((int(seat), table.names[seat]) for seat in request.among)
        return SecretsView(deal=DealView(tuple(map(word, request.roles)), players))
    roles = game.rules.roles()
    rows = []
    for seat in map(Seat, range(len(table.names))):
        unchosen = "(may not pass)" if _may_not_pass(request, seat) else "–"
        choice = label(table.choices[seat]) if seat in table.choices else unchosen
        if roles or seat not in table.out_in:
            role = word(roles[seat]) if roles else ""
            rows.append(SecretRow(seat, table.names[seat], role, choice, seat in table.out_in))
    return SecretsView(tuple(rows))


def choices_for(console: "Console", number: int) -> list[Action]:
    game, seat = console.sitting.running, Seat(number)
    if not isinstance(request := game.request, Choices) or seat not in request.choosers:
        return []
    label = console.sitting.scribe.narrator.label
    return [
        Action(label(option), partial(console.moves.choose, {seat: option})) for option in request.legal(seat)
    ]


def replies_to(console: "Console", number: int) -> list[Action]:
    game, seat = console.sitting.running, Seat(number)
    events = [("PM their role", event) for event in game.rules.briefing(seat)]
    if isinstance(game.request, Choices) and seat in game.table.choices:
        events.append(("PM to confirm the choice", ChoiceConfirmed(seat, game.table.choices[seat])))
    if _may_not_pass(game.request, seat):
        events.append(("PM that they may not pass", MayNotPass(seat)))
    return [Action(label, partial(console.outbox.whisper, event)) for label, event in events]


def deal_by_hand(console: "Console", numbers: list[int]) -> None:
    console.moves.deal([Seat(number) for number in numbers])


def _may_not_pass(request: object, seat: Seat) -> bool:
    if not isinstance(request, Choices) or request.options[-1] != PASS:
        return False
    return request.objection(seat, PASS) is not None and seat in request.choosers
