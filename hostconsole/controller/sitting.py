"""One game from sign-ups to the end: its record, the game that the record gives, and undo."""

import os
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from random import Random

from msgspec.structs import replace

from hostconsole.chat.transcript import Kind, Line, State, Transcript
from hostconsole.controller.replay import enter_step, replay, setup_after, standing, summarize
from hostconsole.controller.scribe import REQUEST, Scribe
from hostconsole.controller.settings import Settings
from hostconsole.engine import journal
from hostconsole.engine.events import Event
from hostconsole.engine.game import Game
from hostconsole.engine.journal import Entry, Setup
from hostconsole.engine.refusal import Refusal
from hostconsole.engine.requests import Request, Shuffle
from hostconsole.simulation.players import draw
from hostconsole.storage.record import Draw, Memory, Record, Step
from hostconsole.themes import rules_for

REMINDER = "reminder"
"""The topic of lines that any step outdates."""


def new_id() -> str:
    return os.urandom(8).hex()


def new_record(setup: Setup) -> Record:
    return Record(new_id(), _now(), summarize(setup, None), setup)


class Sitting:
    """The record is immutable, so loading an earlier one takes back whatever has failed since."""

    def __init__(
        self, record: Record, settings: Callable[[], Settings], chance: Random, *, practice: bool = False
    ) -> None:
        self.practice = practice
        self.chance = chance
        self._settings = settings
        self.load(record)

    def load(self, record: Record) -> None:
        self.record, self.transcript = record, record.transcript
        self.game: Game | None = None
        self.setup = record.setup
        self.read_only = ""
        """Why the game cannot go on, if it cannot."""
        try:
            self.game = replay(record, record.cursor)
            self.setup = setup_after(record, record.cursor)
        except Refusal as refusal:
            self.read_only = str(refusal)

    @property
    def running(self) -> Game:
        self._require_writable()
        if self.game is None:
            raise Refusal("The game has not started.")
        return self.game

    @property
    def request(self) -> Request | None:
        return self.game.request if self.game else None

    @property
    def scribe(self) -> Scribe:
        return Scribe(self.running, self._settings())

    @property
    def steps(self) -> Sequence[Step]:
        return self.record.steps[: self.record.cursor]

    @property
    def to_undo(self) -> Step | None:
        return (
            self.record.steps[self.record.cursor - 1] if self.record.cursor and not self.read_only else None
        )

    @property
    def to_redo(self) -> Step | None:
        undone = self.record.steps[self.record.cursor :]
        return undone[0] if undone and not self.read_only else None

    def heard(self) -> list[str]:
        """Fingerprints of all the chat that this game has used, oldest first."""
        return [mark for step in self.steps for mark in step.heard]

    def arrange(self, label: str, setup: Setup) -> None:
        self._require_writable()
        if self.game:
            raise Refusal("The set-up is fixed once the game has started.")
        if setup != self.setup:
            self.setup = setup
            self._append(Step(label, setup))

    def play(self, label: str, entries: Sequence[Entry], heard: Sequence[str] = ()) -> None:
        """One step. A private draw that it leads to is made within it."""
        self._require_writable()
        game = self.game or Game(rules_for(self.setup))
        start, asked, first_round = len(game.journal), game.request, max(1, game.table.round)
        try:
            events = [event for entry in entries for event in game.enter(entry)]
            while isinstance(request := game.request, Shuffle):
                order = self.recall(request.key, request.among, lambda: draw(request, self.chance))
                events += game.enter(journal.Drawn(tuple(map(int, order))))
        except Refusal:
            if self.game and len(game.journal) > start:
                self.game = game.after(start)
            raise
        if self.game is None:
            self.record = replace(self.record, date=_now())
        self.game = game

        scribe, made = self.scribe, tuple(game.journal[start:])
        lines, outdated = scribe.story(events, first_round), [REMINDER]
        renamed = isinstance(made[0], journal.Renamed | journal.Substituted)
        if game.request is not asked or (renamed and self._commands_are_waiting()):
            lines += scribe.commands()
            outdated.append(REQUEST)
        self._append(Step(label, None, made, tuple(heard), standing(game)), lines, outdated)

    def rehearse(self, entries: Sequence[Entry]) -> tuple[Game, list[Event]]:
        """What would come of the entries, on a copy of the game."""
        copy = self.running.after(len(self.running.journal))
        return copy, [event for entry in entries for event in copy.enter(entry)]

    def game_before(self, step: int) -> Game:
        """A copy. Steps count from 1."""
        return self.running.after(sum(len(each.entries) for each in self.steps[: step - 1]))

    def undo(self) -> None:
        if (step := self.to_undo) is None:
            raise Refusal("There is nothing to undo.")
        cursor = self.record.cursor - 1
        if self.game:
            kept = len(self.game.journal) - len(step.entries)
            self.game = self.game.after(kept) if kept else None
        else:
            self.setup = setup_after(self.record, cursor)
        self._move(cursor)

    def redo(self) -> None:
        if (step := self.to_redo) is None:
            raise Refusal("There is nothing to redo.")
        outdated = [REMINDER]
        if step.setup and not self.game:
            self.setup = step.setup
        else:
            game = self.game.after(len(self.game.journal)) if self.game else Game(rules_for(self.setup))
            asked = game.request
            enter_step(game, step)
            self.game = game
            if game.request is not asked:
                outdated.append(REQUEST)
        self._move(self.record.cursor + 1)
        self.rewrite(self.transcript.redone(outdated))

    def rewrite(self, transcript: Transcript) -> None:
        """A change to the lines alone, which is no step."""
        self.record, self.transcript = replace(self.record, lines=transcript.lines), transcript

    def restate_commands(self) -> None:
        """After a change of settings."""
        if self.game and (self._commands_are_waiting() or self.game.places is not None):
            # Points that were asked for twice would be given twice.
            gone = (line for line in self.record.lines if line.state in (State.SENT, State.SKIPPED))
            done = {line.kind for line in gone if line.step == self.record.cursor} & {
                Kind.POINTS,
                Kind.CLOSING,
            }
            self.rewrite(
                self.transcript.add([line for line in self.scribe.commands() if line.kind not in done])
            )

    def recall(self, name: str, among: Draw, draw_anew: Callable[[], Draw]) -> Draw:
        if not (drawn := self.record.memory.draw(name, among)):
            drawn = draw_anew()
            self.remember(self.record.memory.with_draw(name, among, drawn))
        return drawn

    def remember(self, memory: Memory) -> None:
        self.record = replace(self.record, memory=memory)

    def _commands_are_waiting(self) -> bool:
        return any(line.topic == REQUEST and line.kind is not Kind.ASIDE for line in self.transcript.waiting)

    def _append(self, step: Step, lines: Sequence[Line] = (), outdated: Collection[str] = ()) -> None:
        before = self.transcript.without_redo() if self.to_redo else self.transcript
        transcript = Transcript(before.lines, before.steps + 1).add(lines, outdated)
        self.record = replace(self.record, steps=(*self.steps, step), lines=transcript.lines)
        self._move(transcript.steps)

    def _move(self, cursor: int) -> None:
        self.record = replace(self.record, cursor=cursor, summary=summarize(self.setup, self.game))
        self.transcript = self.record.transcript

    def _require_writable(self) -> None:
        if self.read_only:
            raise Refusal("This game is read-only.")


def _now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")
