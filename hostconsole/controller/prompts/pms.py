"""Reads PMs and typed choices against the game, whether the choices are open or closed."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from hostconsole.chat.reading.choices import ChoiceReader, ChoicesRead, Past, option_matcher
from hostconsole.chat.reading.items import Item
from hostconsole.chat.reading.matcher import Matcher
from hostconsole.controller.prompts.prompt import Prompt
from hostconsole.controller.sitting import Sitting
from hostconsole.controller.view import Note, Reading, Tone
from hostconsole.engine import journal
from hostconsole.engine.identity import PASS, Option, Seat
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.requests import Choices

if TYPE_CHECKING:
    from hostconsole.controller.console import Console


def read_choices(
    console: "Console", items: Sequence[Item], pasted: bool, *, is_new: bool = False
) -> ChoicesRead:
    """Reads against everyone and everything in the game, so that a refusal can say what became of them."""
    sitting = console.sitting
    game, label = sitting.running, sitting.scribe.narrator.label
    request, table = game.request, game.table
    seats = [Seat(number) for number in range(len(table.names))]
    everything: Sequence[Option] = table.spots if game.rules.uses_spots else [*seats, PASS]

    def objection(seat: Seat, option: Option) -> str | None:
        try:
            if isinstance(request, Choices):
                game.check_choice(request, seat, option)
        except Refusal as refusal:
            return str(refusal)
        return None

    closed = set(everything) - set(request.options) if isinstance(request, Choices) else set()
    players = Matcher(dict(zip(seats, table.names, strict=True)), "player", users=True, closed=table.out_in)
    options = option_matcher({option: label(option) for option in everything}, closed)
    reader = ChoiceReader(players, options, objection, console.settings.host)
    return reader.read(items, _past(sitting) if pasted and not is_new else None, table.choices)


def _past(sitting: Sitting) -> Past:
    # With the choices closed, the same answer again is simply late.
    typed = _typed_last_round(sitting) if isinstance(sitting.request, Choices) else {}
    return Past(Counter([*sitting.heard(), *sitting.record.memory.late]), typed)


def _typed_last_round(sitting: Sitting) -> dict[int, int | str]:
    typed: dict[int, int | str] = {}
    last_round: dict[int, int | str] = {}
    for step in sitting.steps:
        for entry in step.entries:
            if isinstance(entry, journal.Closed):
                last_round, typed = typed, {}
            elif isinstance(entry, journal.Chose) and step.heard:
                typed.pop(entry.seat, None)
            elif isinstance(entry, journal.Chose):
                typed[entry.seat] = entry.option
    return last_round


def read_as_late(prompt: Prompt, items: Sequence[Item], pasted: bool) -> Reading | None:
    """For text that is not what the game waits for. Enter notes it, so that it cannot count next round."""
    sitting = prompt.sitting
    if sitting.running.table.doors_open:
        return None
    found = read_choices(prompt.console, items, pasted)
    if not found.choices:
        return None
    names = ", ".join(sitting.running.table.names[seat] for seat in found.choices)
    late = Note(f"Late: the choices are closed, so this from {names} does not count.", Tone.PROBLEM)
    return Reading((late,), partial(prompt.moves.note_as_late, found.marks))
