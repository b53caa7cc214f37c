"""The messages that wait to go out, and their way to the clipboard or the live link."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from hostconsole.chat import limits
from hostconsole.chat.commands import pm_command
from hostconsole.chat.narrator import Narrator
from hostconsole.chat.plain import as_read
from hostconsole.chat.transcript import ON_REQUEST_KINDS, Kind, Line, State, next_message
from hostconsole.controller.log import log_rows
from hostconsole.controller.view import LogStyle, OutboxView, WaitingRow
from hostconsole.engine.events import Correction, PlayerEvent
from hostconsole.engine.refusal import Refusal
from hostconsole.storage.record import Record

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

_CORRECTION = "correction"
_LONGEST_QUOTE = 90
_ROWS_SHOWN = 12
_TAGS = {Kind.REVEAL: "REVEAL", Kind.POINTS: "RANK", Kind.CLOSING: "END", Kind.PM: "PM"}
_VEILS = {Kind.PM: "Private messages are waiting.", Kind.REVEAL: "A line that reveals a secret."}
_A_COPIED_PM = "A private message."


class _Copy(NamedTuple):
    text: str
    private: bool
    record: Record
    """As it was just afterwards."""


class Outbox:
    def __init__(self, console: "Console") -> None:
        self._console = console
        self._last: _Copy | None = None

    @property
    def waiting(self) -> list[Line]:
        """A correction goes before everything else."""
        sitting = self._console.sitting
        if sitting.read_only:
            return []
        transcript = sitting.transcript
        if (wrong := transcript.uncorrected) is None:
            return transcript.waiting
        quoted = as_read(wrong.text)
        quoted = quoted if len(quoted) <= _LONGEST_QUOTE else f"{quoted[:_LONGEST_QUOTE].rstrip()}…"
        text = limits.fit(Narrator((), (), self._console.settings.wording).say(Correction(quoted)))[0]
        round_number = max(1, sitting.record.summary.rounds)
        return [Line(text, round_number, kind=Kind.ASIDE, topic=_CORRECTION), *transcript.waiting]

    @property
    def veiled_reveal(self) -> Line | None:
        """Until it has gone out, the die behind it may still be a slip that the host will undo."""
        waiting = self.waiting if self._console.settings.secrets_hidden else ()
        return next((line for line in waiting if line.kind is Kind.REVEAL), None)

    def text_of(self, line: Line) -> str:
        if line.seat is None:
            return line.text
        return pm_command(self._console.sitting.running.table.names[line.seat], line.text)

    def deliver(self) -> None:
        """The next message: sent if the host is signed in, and otherwise copied."""
        self._deliver(self._next())

    def copy(self) -> None:
        self._copy(self._next())

    def copy_unasked(self) -> None:
        """After Enter. Nothing private, revealing or final is ever copied this way."""
        console, message = self._console, next_message(self.waiting)
        wanted = console.settings.copy_on_enter and not console.can_send
        if wanted and message and message[0].kind not in {*ON_REQUEST_KINDS, Kind.PM}:
            self._copy(message)

    def copy_again(self) -> None:
        if (last := self._repeatable()) is None:
            raise Refusal("There is no message to copy again.")
        self._console.clipboard(last.text, last.private)

    def copy_told(self, text: str) -> None:
        """Something from the log."""
        self._last = None
        self._console.clipboard(text, False)

    def copy_round(self) -> None:
        """The round that the log shows, or else the present one."""
        record = self._console.sitting.record
        number = self._console.log_round or max(1, record.summary.rounds)
        rows = log_rows(record.transcript, number)
        self.copy_told("\n".join(row.text for row in rows if row.style in (LogStyle.TOLD, LogStyle.WAITING)))

    def skip(self) -> None:
        """Only the next line, so that a roll command is not lost with the announcement before it."""
        self.settle(self._next()[:1], State.SKIPPED)

    def whisper(self, event: PlayerEvent) -> None:
        """A PM that the host asked for. It goes at once, ahead of whatever waits."""
        self._deliver([self.queue(event)])

    def queue(self, event: PlayerEvent) -> Line:
        sitting = self._console.sitting
        sitting.rewrite(sitting.transcript.add(sitting.scribe.story([event])[:1]))
        return sitting.transcript.lines[-1]

    def settle(self, lines: Sequence[Line], state: State) -> None:
        sitting = self._console.sitting
        transcript = sitting.transcript
        if lines[0].topic == _CORRECTION:
            said, lines = Line(lines[0].text, lines[0].round, kind=Kind.ASIDE, state=state), lines[1:]
            # A redo may have made it needless while the link was sending it.
            transcript = transcript.corrected(said) if transcript.uncorrected else transcript.add([said])
        sitting.rewrite(transcript.mark(lines, state))

    def view(self) -> OutboxView:
        console, waiting = self._console, self.waiting
        hidden = console.settings.secrets_hidden
        upcoming = len(next_message(waiting))
        rows = self._copied_rows(hidden)
        for place, line in enumerate(waiting):
            if len(rows) == _ROWS_SHOWN:
                rows.append(WaitingRow("", "and more…", False))
                break
            text = _VEILS.get(line.kind) if hidden else None
            if line.kind is not Kind.PM or all(row.text != text for row in rows):
                rows.append(
                    WaitingRow(_TAGS.get(line.kind, "ROOM"), text or self.text_of(line), place < upcoming)
                )
            if hidden and line.kind is Kind.REVEAL:
                # What follows could imply it.
                break
        verb = "Sending…" if self._is_sending else "Send" if console.can_send else "Copy next"
        return OutboxView(tuple(rows), verb, bool(waiting) and not self._is_sending, bool(self._repeatable()))

    @property
    def _is_sending(self) -> bool:
        return bool(self._console.link and self._console.link.is_sending)

    def _repeatable(self) -> _Copy | None:
        """The last copy, unless it has been undone. Any later step, such as a new deal, can outdate a PM."""
        last, now = self._last, self._console.sitting.record
        if last is None or last.record.id != now.id or (then := last.record.cursor) > now.cursor:
            return None
        holds = now.steps[then - 1 : then] == last.record.steps[then - 1 : then]
        return last if holds and not (last.private and then < now.cursor) else None

    def _copied_rows(self, hidden: bool) -> list[WaitingRow]:
        """What is on the clipboard, until the next step."""
        last = self._repeatable()
        if last is None or last.record.lines is not self._console.sitting.record.lines:
            return []
        texts = [_A_COPIED_PM] if last.private and hidden else last.text.split("\n")
        return [WaitingRow("" if place else "COPIED", text, False, True) for place, text in enumerate(texts)]

    def _next(self) -> list[Line]:
        if self._is_sending:
            raise Refusal("The last message is still on its way.")
        if not (message := next_message(self.waiting)):
            raise Refusal("No message is waiting.")
        return message

    def _deliver(self, message: list[Line]) -> None:
        if self._console.link and self._console.can_send:
            self._console.link.send(message)
        else:
            self._copy(message)

    def _copy(self, message: list[Line]) -> None:
        text, private = "\n".join(map(self.text_of, message)), message[0].kind is Kind.PM
        self.settle(message, State.SENT)
        self._last = _Copy(text, private, self._console.sitting.record)
        self._console.clipboard(text, private)
