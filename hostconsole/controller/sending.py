"""Lines on their way through the live link. One counts as sent only once the server has echoed it."""

from collections import deque
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from hostconsole.chat.reading.matcher import words
from hostconsole.chat.transcript import Line, State
from hostconsole.engine.names import user_id

if TYPE_CHECKING:
    from hostconsole.controller.console import Console

_TIME_TO_ECHO = 10


class Sender:
    def __init__(self, console: "Console", say: Callable[[str], None]) -> None:
        self._console, self._say = console, say
        self._queue: deque[Line] = deque()
        self._sitting = console.sitting
        self._deadline = 0.0
        self.recipient = ""
        """The id of whoever the line in flight is for, or empty for the room."""

    @property
    def is_busy(self) -> bool:
        return bool(self._queue)

    @property
    def is_overdue(self) -> bool:
        return self.is_busy and monotonic() > self._deadline

    def send(self, lines: Sequence[Line]) -> None:
        idle = not self._queue
        self._queue += [line for line in lines if line not in self._queue]
        if idle:
            self._sitting = self._console.sitting
            self._send_next()

    def echoed(self, recipient: str, text: str) -> None:
        # The server tidies spacing and some characters, so only the words are compared.
        if (
            not self._queue
            or user_id(recipient) != self.recipient
            or words(text) != words(self._queue[0].text)
        ):
            return
        line = self._queue.popleft()
        if self._sitting is self._console.sitting:
            self._console.outbox.settle([line], State.SENT)
        self._send_next()

    def give_up(self) -> None:
        """What has not been echoed stays waiting, and goes out again only if the host says so."""
        self._queue.clear()

    def _send_next(self) -> None:
        console = self._console
        # An undo, or another game, may have withdrawn the rest of the message.
        while self._queue and self._queue[0] not in console.outbox.waiting:
            self._queue.popleft()
        if self._queue:
            line = self._queue[0]
            self.recipient = (
                "" if line.seat is None else user_id(console.sitting.running.table.names[line.seat])
            )
            self._deadline = monotonic() + _TIME_TO_ECHO
            self._say(console.outbox.text_of(line))
