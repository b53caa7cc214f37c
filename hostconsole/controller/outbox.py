"""The messages that wait to go out, and their way to the clipboard or the live link."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Protocol

from hostconsole.chat.commands import pm_command
from hostconsole.chat.transcript import ON_REQUEST_KINDS, Author, Kind, Line, LineState, next_message
from hostconsole.controller.state import State
from hostconsole.controller.views import Note, OutboxView, Tag, WaitingRow
from hostconsole.engine.events import PlayerEvent
from hostconsole.engine.refusal import Refusal
from hostconsole.storage.record import Record

Clipboard = Callable[[str, bool], bool]
"""Takes a text and whether it is private, and returns whether the clipboard now holds it."""

_ROWS_SHOWN = 12
_TAGS = {Kind.REVEAL: Tag.REVEAL, Kind.POINTS: Tag.RANK, Kind.CLOSING: Tag.END, Kind.PM: Tag.PM}
_VEILS = {Kind.PM: "Private messages are waiting.", Kind.REVEAL: "A line that reveals a secret."}
_A_COPIED_PM = "A private message."
_SKIPPED_A_REVEAL = Note("That line stays unsaid, but the game goes on from it: who is out will show.")


class Sender(Protocol):
    """The live link, as far as it sends."""

    @property
    def is_signed_in(self) -> bool: ...

    @property
    def is_sending(self) -> bool: ...

    def takes(self, message: Sequence[Line]) -> bool: ...

    def send(self, lines: Sequence[Line]) -> None: ...


class _Copy(NamedTuple):
    text: str
    private: bool
    record: Record
    """As it was just afterwards."""
    is_recalled: bool = False
    """It was copied before the console was last closed, and may be on no clipboard."""


class Outbox:
    def __init__(self, state: State, clipboard: Clipboard) -> None:
        self._state, self._clipboard = state, clipboard
        self._last = _recalled(state.hosted.record)
        self.sender: Sender | None = None
        self.copies = 0
        """How many texts it has put on the clipboard."""

    @property
    def waiting(self) -> list[Line]:
        return self._state.hosted.waiting

    @property
    def can_send(self) -> bool:
        return bool(self.sender and self.sender.is_signed_in) and not self._state.hosted.practice

    @property
    def is_sending(self) -> bool:
        return bool(self.sender and self.sender.is_sending)

    def line(self, handle: int) -> Line:
        return self._state.hosted.transcript.waiting_line(handle)

    def text_of(self, line: Line) -> str:
        name = line.recipient if line.seat is None else self._state.hosted.running.table.names[line.seat]
        return pm_command(name, line.text) if name else line.text

    def deliver(self) -> None:
        """The next message: sent if the host is signed in, and otherwise copied."""
        self._deliver(self._next())

    def copy(self) -> None:
        self._copy(self._next())

    def copy_unasked(self, *, always: bool = False) -> None:
        """Nothing private, revealing, final or out of a file is copied so. `always` overrides the setting."""
        message = next_message(self.waiting)
        if not message or self.can_send or not (always or self._state.settings.copy_on_enter):
            return
        if message[0].kind not in {*ON_REQUEST_KINDS, Kind.PM} and message[0].author is not Author.FILE:
            self._copy(message)

    def copy_again(self) -> None:
        if (last := self._repeatable()) is None:
            raise Refusal("There is no message to copy again.")
        self._put(last.text, last.private)

    def copy_told(self, text: str, *, private: bool = False) -> None:
        """Something from the log, or an export."""
        self._put(text, private)
        self._last = None

    def copy_round(self) -> None:
        """The round that the log shows, or else the present one."""
        known = self._state.hosted.known
        number = self._state.log_round or max(1, known.summary.rounds)
        self.copy_told("\n".join(line.text for line in known.log(True) if line.round == number))

    def skip(self) -> None:
        """Only the next line, so that a roll command is not lost with the announcement before it."""
        self._skip(self._next()[0])

    def skip_line(self, handle: int) -> None:
        self._require_idle()
        self._skip(self.line(handle))

    def whisper(self, event: PlayerEvent) -> None:
        """A PM that the host asked for. It goes at once, ahead of whatever waits."""
        self._deliver([self.queue(event)])

    def send_now(self, lines: Sequence[Line]) -> None:
        """As many of these waiting lines as make one message go ahead of the others."""
        self._deliver(next_message(lines))

    def queue(self, event: PlayerEvent) -> Line:
        hosted = self._state.hosted
        return hosted.say(hosted.writer.story([event])[:1])[0]

    def settle(self, lines: Sequence[Line], fate: LineState) -> None:
        self._state.hosted.settle(lines, fate)

    def view(self) -> OutboxView:
        hidden = self._state.settings.secrets_hidden
        rows = self._copied_rows(hidden)
        rows += islice(self._waiting_rows(hidden), _ROWS_SHOWN + 1)
        if len(rows) > _ROWS_SHOWN:
            rows[_ROWS_SHOWN:] = [WaitingRow(Tag.NONE, "and more…", False)]
        verb = "Sending…" if self.is_sending else "Send" if self.can_send else "Copy next"
        can_deliver = bool(self.waiting) and not self.is_sending
        return OutboxView(tuple(rows), verb, can_deliver, self.can_repeat)

    def _waiting_rows(self, hidden: bool) -> Iterator[WaitingRow]:
        waiting, lines = self.waiting, self._state.hosted.record.lines
        upcoming, has_veiled_pm = len(next_message(waiting)), False
        for place, line in enumerate(waiting):
            tag = _TAGS.get(line.kind, Tag.ROOM)
            if not (hidden and line.kind in _VEILS):
                handle = next((n for n in range(len(lines) - 1, -1, -1) if lines[n] is line), None)
                tag = Tag.FILE if line.author is Author.FILE else tag
                yield WaitingRow(tag, self.text_of(line), place < upcoming, line=handle)
            elif line.kind is Kind.REVEAL:
                yield WaitingRow(tag, _VEILS[line.kind], place < upcoming)
                # What follows could imply it.
                return
            elif not has_veiled_pm:
                has_veiled_pm = True
                yield WaitingRow(tag, _VEILS[line.kind], place < upcoming)

    def _copied_rows(self, hidden: bool) -> list[WaitingRow]:
        """What is on the clipboard, until the next step."""
        last = self._repeatable()
        if last is None or last.is_recalled or last.record.lines is not self._state.hosted.record.lines:
            return []
        texts = [_A_COPIED_PM] if last.private and hidden else last.text.split("\n")
        return [WaitingRow(Tag.NONE, text, False, True) for text in texts]

    @property
    def can_repeat(self) -> bool:
        return self._repeatable() is not None

    def _repeatable(self) -> _Copy | None:
        """The last copy, unless it has been undone. Any later step, such as a new deal, can outdate a PM."""
        last, now = self._last, self._state.hosted.record
        if last is None or last.record.id != now.id or (then := last.record.cursor) > now.cursor:
            return None
        holds = now.steps[then - 1 : then] == last.record.steps[then - 1 : then] or not then
        return last if holds and not (last.private and then < now.cursor) else None

    def _skip(self, line: Line) -> None:
        self.settle([line], LineState.SKIPPED)
        if line.kind is Kind.REVEAL:
            self._state.feedback = [_SKIPPED_A_REVEAL]

    def _next(self) -> list[Line]:
        self._require_idle()
        if not (message := next_message(self.waiting)):
            raise Refusal("No message is waiting.")
        return message

    def _require_idle(self) -> None:
        if self.is_sending:
            raise Refusal("The last message is still on its way.")

    def _deliver(self, message: list[Line]) -> None:
        if self.sender and self.can_send and self.sender.takes(message):
            self.sender.send(message)
        else:
            self._copy(message)

    def _copy(self, message: list[Line]) -> None:
        text, private = "\n".join(map(self.text_of, message)), message[0].kind is Kind.PM
        self._put(text, private)
        self.settle(message, LineState.SENT)
        self._last = _Copy(text, private, self._state.hosted.record)

    def _put(self, text: str, private: bool) -> None:
        if not self._clipboard(text, private):
            raise Refusal("Nothing was copied, as another program is holding the clipboard. Try again.")
        self.copies += 1


def _recalled(record: Record) -> _Copy | None:
    """The last message's worth of the latest step, in case the host quit before pasting it."""
    latest = (line for line in record.lines if line.step == record.cursor and line.kind is not Kind.PM)
    message = next_message([line for line in latest if line.state is LineState.SENT][::-1])[::-1]
    return _Copy("\n".join(line.text for line in message), False, record, True) if message else None
