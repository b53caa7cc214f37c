"""Before the start: sign-ups, and lists of spots."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hostconsole.chat.reading.cells import ListRead
from hostconsole.chat.reading.items import Item
from hostconsole.chat.reading.lists import read_spots
from hostconsole.chat.reading.signups import read_signups
from hostconsole.controller import practice
from hostconsole.controller.arranging import advice_on
from hostconsole.controller.prompts.prompt import Prompt, doubt_note
from hostconsole.controller.view import Action, Note, Reading, Tone
from hostconsole.engine.names import MOST_PLAYERS, MOST_SPOTS, spot_id, user_id
from hostconsole.engine.refusal import Refusal
from hostconsole.themes import THEMES

_MOST_DOUBTS = 20


class SignupsPrompt(Prompt):
    placeholder = "Fire, Acorn, Purple"

    def title(self) -> str:
        if not self.sitting.setup.players:
            return "Who is playing?"
        short = self._players_short()
        return (
            f"Add at least {short} more player{'s' * (short > 1)}"
            if short > 0
            else "Add more players, or start"
        )

    def hint(self) -> str:
        return "Type names, or paste the sign-ups from the chat, the bot's PL or any list."

    def notes(self) -> Iterator[Note]:
        if warnings := advice_on(self.sitting.setup)[1:]:
            yield Note(" ".join(warnings))
        if not self.sitting.setup.players and not self.sitting.practice:
            games = (
                Action(title, partial(practice.start, self.console, key))
                for key, title in practice.themes().items()
            )
            yield Note("New here? Try a practice game, with nobody waiting:", actions=tuple(games))

    def primary(self) -> Action:
        return Action("Start the game", self.moves.start)

    def read(self, items: Sequence[Item], pasted: bool) -> Reading:
        if re.match(r"(?:hiding )?spots ?:", items[0].text, re.IGNORECASE):
            return read_new_spots(self, items)
        found = read_signups(items, self.console.settings.host)
        listed = self.sitting.setup.players
        present = {user_id(name): name for name in listed}
        new = [name for name in found.names if user_id(name) not in present]
        out = list({present[user_id(name)]: None for name in found.withdrawn if user_id(name) in present})
        if len(listed) + len(new) - len(out) > MOST_PLAYERS:
            raise Refusal(f"A game takes at most {MOST_PLAYERS} players, and this would make it more.")
        known = [present[user_id(name)] for name in found.names if user_id(name) in present]
        notes = list(_list_notes(found, new, known, lambda name: self.console.arranging.sign_up([name])))
        if out:
            notes.insert(0, Note(f"Withdrawn: {', '.join(out)}", Tone.GOOD))
        elif not notes:
            notes.append(Note("Those who withdraw there are not in the list."))
        return Reading(
            tuple(notes), partial(self.console.arranging.sign_up, new, out) if new or out else None
        )

    def _players_short(self) -> int:
        return THEMES[self.sitting.setup.theme].fewest_players - len(self.sitting.setup.players)


def read_new_spots(prompt: Prompt, items: Sequence[Item]) -> Reading:
    console, game = prompt.console, prompt.sitting.game

    def add(names: Sequence[str]) -> None:
        (console.moves if game else console.arranging).add_spots(names)

    found = read_spots(items)
    present = {
        spot_id(name): name for name in (game.table.spot_names if game else prompt.sitting.setup.spots)
    }
    new = [name for name in found.names if spot_id(name) not in present]
    known = [present[spot_id(name)] for name in found.names if spot_id(name) in present]
    fits = len(present) + len(new) <= MOST_SPOTS
    notes = list(_list_notes(found, new if fits else [], known, lambda name: add([name])))
    if not fits:
        notes.insert(
            0, Note(f"A game takes at most {MOST_SPOTS} spots, and this would make it more.", Tone.PROBLEM)
        )
    if len(found.names) > 1 and not game:
        instead = Action("Replace the list", lambda: console.arranging.replace_spots(found.names))
        notes.append(Note("Or use these alone:", actions=(instead,)))
    return Reading(tuple(notes), partial(add, new) if new and fits else None)


def _list_notes(
    found: ListRead, new: list[str], known: list[str], add: Callable[[str], None]
) -> Iterator[Note]:
    if new:
        yield Note(f"Add {len(new)}: {', '.join(new)}" if new[1:] else f"Add {new[0]}", Tone.GOOD)
    if known:
        verb = "are" if known[1:] else "is"
        yield Note(f"{', '.join(known)} {verb} already in the list.", Tone.PLAIN if new else Tone.PROBLEM)
    for doubts, tone in ((found.doubts, Tone.PROBLEM), (found.remarks, Tone.PLAIN)):
        for doubt in doubts[:_MOST_DOUBTS]:
            yield doubt_note(doubt, lambda name: f"Add {name}", add, tone)
        if len(doubts) > _MOST_DOUBTS:
            yield Note(f"And {len(doubts) - _MOST_DOUBTS} more like these.", tone)
