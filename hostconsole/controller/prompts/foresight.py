"""What would come of a change to the game, said before Enter. Veiled, it depends on no secret."""

from collections.abc import Sequence

from hostconsole.chat.plain import as_read
from hostconsole.chat.transcript import STORY_KINDS
from hostconsole.controller.state import State
from hostconsole.controller.views import Action, Note, Tone
from hostconsole.engine import journal
from hostconsole.engine.events import RoomEvent
from hostconsole.engine.game import Game
from hostconsole.engine.identity import Seat
from hostconsole.engine.journal import Entry
from hostconsole.engine.requests import Ask, is_battle
from hostconsole.hosting.line_writer import LineWriter

_LINES_SHOWN = 2
_LONGEST_SHOWN = 240
_ENDS = "\n⚠  This ends the game."
_MAY_END = "\n⚠  This may end the game: that depends on secrets, which are hidden."
_WAITS = " It takes hold once the dice that are called for have fallen."
_DEPARTURE = journal.Left | journal.Disqualified | journal.PutOut


def foresee(
    state: State, entries: Sequence[Entry], summary: str, for_its_line: tuple[Action, ...] = ()
) -> Note:
    """Refuses what the game would. `for_its_line` is offered if the room would be told at once."""
    state.require_told()
    hosted, before = state.hosted, state.hosted.running
    after, events = hosted.rehearse(entries)
    first = next((event for event in events if isinstance(event, RoomEvent)), None)
    offers = for_its_line if first and not first.reveals else ()

    waits = _WAITS if is_battle(before.request) and isinstance(entries[0], journal.Pending) else ""
    ends = veiled_end = _ENDS if _ends(before, after) else ""
    if _turns_on_secrets(before) and not isinstance(entries[0], journal.Ended):
        veiled_end = _MAY_END if isinstance(entries[0], _DEPARTURE) else ""
    veiled = Note(summary + waits + veiled_end, Tone.GOOD, offers)

    writer = LineWriter(hosted.setup, after, state.settings)
    told = [as_read(line.text) for line in writer.story(events) if line.kind in STORY_KINDS]
    text = summary + waits + ends
    if heard := " ".join(told[:_LINES_SHOWN]):
        is_cut = told[_LINES_SHOWN:] or heard[_LONGEST_SHOWN:]
        text += f"\nThe room hears: {heard[:_LONGEST_SHOWN]}{' …' if is_cut else ''}"
    return Note(text, Tone.GOOD, offers, veiled)


def may_end(state: State, entries: Sequence[Entry]) -> bool:
    """Whether these departures end the game, or might for all that the window may show."""
    state.require_told()
    game = state.hosted.running
    ends = _ends(game, state.hosted.rehearse(entries)[0])
    return ends or (state.settings.secrets_hidden and _turns_on_secrets(game))


def _ends(before: Game, rehearsed: Game) -> bool:
    """Those who are waiting for the end of a battle to go count as gone."""
    if rehearsed.places is not None or rehearsed.ended_by_ruling > before.ended_by_ruling:
        return True
    rehearsed.table.put_out(*map(Seat, rehearsed.table.leaving))
    return rehearsed.rules.decided() and not before.rules.decided()


def _turns_on_secrets(game: Game) -> bool:
    """Answers bear on nothing until they are closed."""
    table = game.table
    return bool(table.secret_stats or (table.answers and not isinstance(game.request, Ask)))
