"""Dice and picks, as they fall in chat."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from hostconsole.chat.commands import Roll, pick_command, split_rolls
from hostconsole.chat.reading.doubt import Doubt
from hostconsole.chat.reading.items import Item
from hostconsole.chat.reading.results import (
    Values,
    dice_boxes,
    dice_fingerprint,
    pick_fingerprint,
    read_dice,
    read_pick,
)
from hostconsole.controller.prompts.pms import read_as_late
from hostconsole.controller.prompts.prompt import RequestPrompt, doubt_note
from hostconsole.controller.view import Action, Note, Reading, Tone
from hostconsole.engine import journal
from hostconsole.engine.identity import Pair, Seat, Word
from hostconsole.engine.names import user_id
from hostconsole.engine.requests import Dice, Pick


class DicePrompt(RequestPrompt[Dice]):
    placeholder = "Type the numbers, or paste the result"
    takes_secrets = True  # A late choice may be typed here.

    def expected(self) -> list[Roll]:
        return split_rolls(self.request.sides[len(self.game.fallen) :], self.console.settings.roller)

    def title(self) -> str:
        return f"Roll {' and '.join(map(str, self.expected()))}"

    def hint(self) -> str:
        caption = self.narrator.caption(self.request.prompt)
        return f"{caption}. So far: {self._label(self.game.fallen, 0)}" if self.game.fallen else caption

    def actions(self) -> Iterator[Action]:
        yield Action("Roll for me", self.moves.roll_here)
        yield from self.reopening()

    def read(self, items: Sequence[Item], pasted: bool, *, is_new: bool = False) -> Reading:
        values = read_dice(items, self.expected(), () if is_new else self.sitting.heard())
        if isinstance(values, Doubt):
            note = doubt_note(values, lambda it: f"Use {', '.join(map(str, it))}", self._take)
            return (not dice_boxes(items) and read_as_late(self, items, pasted)) or Reading((note,))
        outcome = self.outcome(journal.Rolled(values), tells_secrets=self.request.anonymous)
        partly = Note(f"{self._label(values, len(self.game.fallen))}. The other dice can follow.", Tone.GOOD)
        return Reading((outcome or partly,), partial(self._take, values))

    def _take(self, values: Values) -> None:
        rest = iter(values)
        parts = [(roll, tuple(islice(rest, roll.dice))) for roll in self.expected()]
        self.moves.roll(values, [dice_fingerprint(roll, part) for roll, part in parts if part])

    def _label(self, values: Values, start: int) -> str:
        rollers = self.request.call(start).rollers
        return self.narrator.label(tuple(map(Pair, rollers, values)) or values)


class PickPrompt(RequestPrompt[Pick]):
    placeholder = "Type what was picked, or paste the result"

    def expected(self) -> list[Roll] | frozenset[str]:
        """A pick that is too long for a line is one die."""
        options = self.request.options
        if pick_command(self.request.call(), self.console.settings.roller, self.narrator) is None:
            return [Roll(1, len(options))]
        return frozenset(user_id(self.narrator.label(option)) for option in options)

    def title(self) -> str:
        return self.narrator.caption(self.request.prompt)

    def hint(self) -> str:
        return "Enter how the pick fell in chat."

    def options(self) -> Iterator[Action]:
        for option in self.request.options:
            yield Action(self.narrator.label(option), partial(self._take, option))

    def actions(self) -> Iterator[Action]:
        yield Action("Pick for me", self.moves.pick_here)
        yield from self.reopening()

    def read(self, items: Sequence[Item], pasted: bool, *, is_new: bool = False) -> Reading:
        options, used = self.request.options, () if is_new else self.sitting.heard()
        picked = read_pick(items, self.matcher(options), used)
        if isinstance(rolls := self.expected(), list) and (dice_boxes(items) or items[0].text.isdigit()):
            die = read_dice(items, rolls, used)
            counted = [options[values[0] - 1] for values in (die.offers if isinstance(die, Doubt) else [die])]
            picked = Doubt(die.message, tuple(counted)) if isinstance(die, Doubt) else counted[0]
        if isinstance(picked, Doubt):
            note = doubt_note(picked, lambda it: f"Use {self.narrator.label(it)}", self._take)
            return (not picked.offers and read_as_late(self, items, pasted)) or Reading((note,))
        outcome = self.outcome(journal.Picked(picked), tells_secrets=self.request.attacker is not None)
        return Reading((outcome,) if outcome else (), partial(self._take, picked))

    def _take(self, option: Seat | Word) -> None:
        heard = [pick_fingerprint(self.narrator.label(option))]
        if isinstance(rolls := self.expected(), list):
            heard.append(dice_fingerprint(rolls[0], (self.request.options.index(option) + 1,)))
        self.moves.pick(option, heard)
