"""Holds the game in progress. Every command goes through `run`, which saves before anything is shown."""

from collections.abc import Callable
from pathlib import Path
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hostconsole.controller import prompts, viewing
from hostconsole.controller.arranging import Arranging, default_setup
from hostconsole.controller.forecast import Forecast
from hostconsole.controller.moves import Moves
from hostconsole.controller.outbox import Outbox
from hostconsole.controller.prompts.host_calls import RevealPrompt
from hostconsole.controller.prompts.prompt import Prompt
from hostconsole.controller.settings import load_settings, save_settings
from hostconsole.controller.sitting import Sitting, new_record
from hostconsole.controller.view import Action, Command, Note, Reading, Tone, View
from hostconsole.engine.identity import Seat
from hostconsole.engine.refusal import Refusal, SecretRefusal
from hostconsole.storage.record import Record
from hostconsole.storage.store import Store

if TYPE_CHECKING:
    from hostconsole.controller.live import Link

__all__ = ["Console", "Refusal"]

_REFUSED_IN_SECRET = Note("That choice is refused. Show the secrets to see why.", Tone.PROBLEM)


class Console:
    def __init__(self, folder: Path, chance: Random | None = None) -> None:
        self.store = Store(folder)
        self.chance = chance or SystemRandom()
        self.settings = load_settings(self.store)
        self.clipboard: Callable[[str, bool], None] = lambda text, private: None
        """Set by the window."""
        self.show: Callable[[View], None] = lambda view: None
        """Set by the window."""
        self.feedback: list[Note] = []
        """What came of the last command. It stays beside the entry field until the next."""
        self.errand: Prompt | None = None
        """A question of the host's own, such as who leaves, that has taken over the entry field."""
        self.log_round: int | None = None
        self.link: Link | None = None
        self.outbox = Outbox(self)
        self.forecast = Forecast()
        self.sitting = self._set_aside = self.sit(self._stored_game() or new_record(default_setup()))
        self.view = viewing.build(self)

    @property
    def moves(self) -> Moves:
        return Moves(self.sitting, self.settings.host)

    @property
    def arranging(self) -> Arranging:
        return Arranging(self.sitting)

    @property
    def prompt(self) -> Prompt:
        return self.errand or (RevealPrompt(self) if self.outbox.veiled_reveal else prompts.for_game(self))

    @property
    def can_send(self) -> bool:
        return bool(self.link and self.link.is_signed_in) and not self.sitting.practice

    def run(self, command: Command, *, keep_notes: bool = False, then_copy: bool = False) -> bool:
        """Whether it was done. A refusal is shown. Any other error is raised, with the game as it was."""
        sitting, record, settings = self.sitting, self.sitting.record, self.settings
        try:
            done = self._attempt(command, keep_notes)
            if done and then_copy and self.sitting is sitting and self._has_new_lines(record):
                self.outbox.copy_unasked()
            self._publish()
        except Exception:
            self.settings, self.errand, self.sitting = settings, None, sitting
            sitting.load(record)
            self._publish()
            raise
        return done

    def read(self, text: str, *, pasted: bool = False) -> Reading:
        """Changes nothing."""
        try:
            return self.prompt.read_text(text, pasted)
        except Refusal as refusal:
            return Reading((Note(str(refusal), Tone.PROBLEM),))

    def enter(self, text: str, *, pasted: bool = False) -> bool:
        """What Enter does. Returns whether the text has been used, and the field can be cleared."""
        if not text.strip():
            primary = self.prompt.primary()
            return primary is not None and self.run(primary.command, then_copy=True)
        reading = self.read(text, pasted=pasted)
        return reading.commit is not None and self.run(lambda: self._commit(reading), then_copy=True)

    def take_offer(self, note: Note, action: Action, reading: Reading | None = None) -> bool:
        """Runs a note's action. If the note is from a reading, the rest of that reading counts too."""

        def take() -> None:
            if reading:
                self._commit(reading)
            self.feedback = [other for other in self.feedback if note not in (other, other.veiled)]
            action.command()

        return self.run(take, keep_notes=True, then_copy=True)

    def shown(self, notes: tuple[Note, ...]) -> tuple[Note, ...]:
        return tuple(note.veiled or note for note in notes) if self.settings.secrets_hidden else notes

    def rename_player(self, number: int, name: str) -> None:
        if self.sitting.game:
            self.moves.rename(Seat(number), name)
        else:
            self.arranging.rename_player(number, name)

    def undo(self) -> None:
        self.errand = None
        self.sitting.undo()

    def redo(self) -> None:
        self.errand = None
        self.sitting.redo()

    def ask(self, errand: Prompt | None) -> None:
        self.errand = errand

    def browse_log(self, round_number: int | None) -> None:
        self.log_round = round_number

    def toggle_secrets(self) -> None:
        self.configure(secrets_hidden=not self.settings.secrets_hidden)

    def configure(self, **changes: object) -> None:
        before, self.settings = self.settings, replace(self.settings, **changes)
        save_settings(self.store, self.settings)
        if (before.roller, before.host) != (self.settings.roller, self.settings.host):
            self.sitting.restate_commands()

    def sit(self, record: Record, *, practice: bool = False) -> Sitting:
        return Sitting(record, lambda: self.settings, self.chance, practice=practice)

    def switch_to(self, sitting: Sitting) -> None:
        """The game that was in progress stays in the history, and can be taken up again."""
        left = self.sitting
        if not left.practice:
            self._set_aside = left
        is_unfinished = left.record.summary.status == "playing" and left.record.id != sitting.record.id
        is_kept = is_unfinished and not (left.practice or sitting.practice)
        self.feedback = [Note("The game that you left is kept in History.")] if is_kept else []
        self.sitting, self.errand, self.log_round = sitting, None, None

    def new_game(self, players: tuple[str, ...] = ()) -> None:
        if self.sitting.game or self.sitting.read_only or self.sitting.practice:
            self.switch_to(self.sit(new_record(default_setup(players))))
        else:
            self.errand = None
            self.sitting.arrange("clearing the set-up", default_setup(players))

    def leave_practice(self) -> None:
        self.switch_to(self._set_aside)

    def close(self) -> None:
        if self.link:
            self.link.close()
        self.store.flush()
        self.store.close()

    def _commit(self, reading: Reading) -> None:
        if reading.commit:
            reading.commit()
        problems = [note for note in reading.notes if note.tone is Tone.PROBLEM]
        older = (
            note for note in self._unanswered(self.feedback) if all(note.seat != new.seat for new in problems)
        )
        self.feedback = [*problems, *reading.afterwards, *older]

    def _unanswered(self, notes: list[Note]) -> list[Note]:
        missing = self.sitting.game.missing if self.sitting.game else []
        return [note for note in notes if note.seat in missing]

    def _attempt(self, command: Command, keep_notes: bool) -> bool:
        sitting, record, asked = self.sitting, self.sitting.record, self.sitting.request
        standing = self._unanswered(self.feedback)
        self.feedback = self.feedback if keep_notes else standing
        try:
            command()
        except Refusal as refusal:
            if sitting.record is not record:
                sitting.load(record)
            others = (note for note in self.feedback if note.text != str(refusal))
            veiled = _REFUSED_IN_SECRET if isinstance(refusal, SecretRefusal) else None
            self.feedback = [*others, Note(str(refusal), Tone.PROBLEM, veiled=veiled)]
            return False
        if self.sitting is sitting and sitting.request is not asked:
            self.feedback = []
        answered = set(standing) - set(self._unanswered(standing))
        self.feedback = [note for note in self.feedback if note not in answered]
        return True

    def _has_new_lines(self, before: Record) -> bool:
        """Not so after a command that has copied its own line."""
        newest = self.sitting.record.lines[-1:]
        return newest != before.lines[-1:] and any(line in newest for line in self.outbox.waiting)

    def _stored_game(self) -> Record | None:
        try:
            return self.store.load(game) if (game := self.store.get("current")) else None
        except Refusal as refusal:
            self.feedback = [Note(f"The last game could not be opened. {refusal}", Tone.PROBLEM)]
            return None

    def _publish(self) -> None:
        if self.errand and not self.errand.is_current():
            self.errand = None
        if not self.sitting.practice:
            self.store.keep(self.sitting.record)
        self.store.flush()
        self.view = viewing.build(self)
        self.show(self.view)
