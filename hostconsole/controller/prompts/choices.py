"""Collecting the round's secret choices."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hostconsole.chat.reading.choices import Choice, ChoicesRead, Unclear
from hostconsole.chat.reading.items import Item
from hostconsole.chat.transcript import STORY_KINDS, State
from hostconsole.controller.prompts.pms import read_choices
from hostconsole.controller.prompts.prompt import MOST_OFFERS, RequestPrompt
from hostconsole.controller.view import Action, Command, Note, Reading, Tone
from hostconsole.engine.events import ChoiceConfirmed, ChoiceRefused
from hostconsole.engine.identity import PASS, Option, Seat
from hostconsole.engine.requests import Choices

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

_MOST_NOTES = 12
_MOST_NAMED = 10


class ChoicesPrompt(RequestPrompt[Choices]):
    takes_secrets = True

    def __init__(self, console: "Console", request: Choices) -> None:
        super().__init__(console, request)
        self.missing = self.game.missing
        self.placeholder = (
            f"Paste PMs, or type a name and a {'spot' if self.game.rules.uses_spots else 'target'}"
        )

    def title(self) -> str:
        count = len(self.missing)
        return f"{count} choice{'s' * (count > 1)} to come" if count else "Everyone has chosen"

    def hint(self) -> str:
        if not self.missing:
            return "Choices can still change until you close them."
        more = len(self.missing) - _MOST_NAMED
        return (
            f"Waiting for {self.narrator.label(tuple(self.missing[:_MOST_NAMED]))}"
            + f" and {more} more" * (more > 0)
        )

    def actions(self) -> Iterator[Action]:
        if self.missing:
            yield Action("Remind", self.moves.remind)
        yield from self.reopening()

    def primary(self) -> Action:
        return Action("Close choices", self.close)

    def close(self) -> None:
        if self.missing:
            self.console.ask(SilencePrompt(self.console, self.request))
        else:
            self.moves.close()

    def read(self, items: Sequence[Item], pasted: bool) -> Reading:
        found = read_choices(self.console, items, pasted)
        doubts = [self.unclear_note(doubt, found) for doubt in found.doubts]
        if len(doubts) > _MOST_NOTES:
            doubts[_MOST_NOTES:] = [
                Note(f"And {len(doubts) - _MOST_NOTES} more that could not be read.", Tone.PROBLEM)
            ]
        if not found.choices:
            return Reading(tuple(doubts) or (Note("There is no player's message in that.", Tone.PROBLEM),))
        record = partial(self.moves.choose, found.choices, found.marks)
        if pasted and self.is_unannounced:
            early = self.early_note(found.choices, record)
            return Reading((early, *doubts), partial(self.moves.note_as_late, found.marks))
        read = self._read_note(found.choices, "{}: understood")
        return Reading((read, *doubts), record, (self.recorded_note(found.choices),))

    @property
    def is_unannounced(self) -> bool:
        """Until the room has heard of this round, a PM can only be meant for the one before."""
        transcript, number = self.sitting.transcript, self.game.table.round
        story = (line for line in transcript.lines if line.round == number and line.kind in STORY_KINDS)
        return number > 1 and next(filter(transcript.stands, story)).state is State.WAITING

    def recorded_note(self, choices: dict[Seat, Option]) -> Note:
        confirmations = tuple(
            Action(
                f"Confirm to {self.narrator.label(seat)}",
                partial(self.console.outbox.whisper, ChoiceConfirmed(seat, it)),
            )
            for seat, it in list(choices.items())[:3]
        )
        return self._read_note(choices, "{}: recorded", confirmations)

    def early_note(self, choices: dict[Seat, Option], record: Command) -> Note:
        why = "this round has not been announced, so that may be late for the last one."
        read = self._read_note(choices, "{}")
        actions = (Action("Count it", record),)
        veiled = Note(f"{self.narrator.label(tuple(choices))}: {why}", Tone.PROBLEM, actions)
        return Note(f"{read.text}: {why}", Tone.PROBLEM, actions, veiled)

    def unclear_note(self, doubt: Unclear, found: ChoicesRead) -> Note:
        label, seat = self.narrator.label, doubt.seat
        who = "" if seat is None else f"{label(seat)}: "
        if (
            seat is not None
            and doubt.already_used is not None
            and self.game.table.choices.get(seat) == doubt.already_used
        ):
            return Note(f"{who}already recorded")

        def take(choice: Choice) -> None:
            marks = found.heard.get(choice.seat, [])
            self.moves.choose({choice.seat: choice.option}, marks)

        offers = tuple(
            Action(label(it.option) if who else f"{label(it.seat)} → {label(it.option)}", partial(take, it))
            for it in doubt.offers[:MOST_OFFERS]
        )
        replies: tuple[Action, ...] = ()
        if seat is not None and doubt.already_used is None:
            replies = (
                Action(
                    "PM them why", partial(self.console.outbox.whisper, ChoiceRefused(seat, doubt.message))
                ),
            )
        veiled = Note(
            f"{who}not recorded. Show the secrets to see why."
            if who
            else "Something was not understood. Show the secrets to see what.",
            Tone.PROBLEM,
            replies,
        )
        return Note(who + doubt.message, Tone.PROBLEM, offers + replies, veiled, seat)

    def _read_note(self, choices: dict[Seat, Option], veil: str, actions: tuple[Action, ...] = ()) -> Note:
        label = self.narrator.label
        changed = {
            seat: old for seat, old in self.game.table.choices.items() if choices.get(seat, old) != old
        }
        text = " · ".join(
            f"{label(seat)} → {label(option)}" + (f" (was {label(changed[seat])})" if seat in changed else "")
            for seat, option in choices.items()
        )
        return Note(text, Tone.GOOD, actions, Note(veil.format(label(tuple(choices))), Tone.GOOD, actions))


class SilencePrompt(ChoicesPrompt):
    """The host has asked to close with choices missing, and says what becomes of each silent player."""

    def is_current(self) -> bool:
        if not (super().is_current() and (game := self.sitting.game) and isinstance(game.request, Choices)):
            return False
        same_round = game.table.round == self._record.summary.rounds
        self.game, self.request, self.missing = game, game.request, game.missing
        self.narrator = self.sitting.scribe.narrator
        return same_round and bool(self.missing)

    def title(self) -> str:
        return f"Before closing: {len(self.missing)} without a choice"

    def hint(self) -> str:
        return "A draw is a legal choice made in private."

    def notes(self) -> Iterator[Note]:
        for seat in self.missing[:MOST_OFFERS]:
            name = self.narrator.label(seat)
            passing = partial(self.moves.choose_for, [seat], passing=True)
            others = (
                Action("Draw", partial(self.moves.choose_for, [seat], passing=False)),
                Action("Remove", partial(self.moves.remove, seat)),
            )
            # Whether a pass is legal would tell who passed last round.
            veiled = (
                Note(name, actions=(Action("Pass or draw", passing), *others)) if self._has_passes else None
            )
            may_pass = self._has_passes and self.request.objection(seat, PASS) is None
            yield Note(
                name, actions=(Action("Pass", passing), *others) if may_pass else others, veiled=veiled
            )
        if more := self.missing[MOST_OFFERS:]:
            yield Note(f"And {len(more)} more.")

    def actions(self) -> Iterator[Action]:
        label = "Pass or draw for all" if self._has_passes else "Draw for all"
        yield Action(label, partial(self.moves.choose_for, self.missing, passing=self._has_passes))

    def primary(self) -> Action:
        return Action("Keep waiting", partial(self.console.ask, None))

    @property
    def _has_passes(self) -> bool:
        return PASS in self.request.options
