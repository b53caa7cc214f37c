from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hostconsole.controller import practice
from hostconsole.controller.console import Console
from hostconsole.controller.view import Command

BEAT_MS = 600
_BEATS_PER_SAVE = 5


class Heartbeat(QObject):
    """Runs what the host did not start: the link's news, practice players, and another try at saving."""

    posted = Signal(object)
    """Takes a command from any thread."""

    def __init__(self, console: Console, parent: QObject) -> None:
        super().__init__(parent)
        self._console = console
        self._beats = 0
        self.posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._timer = QTimer(self, interval=BEAT_MS)
        self._timer.timeout.connect(self._beat)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def _run(self, command: Command) -> None:
        if self._timer.isActive():
            self._console.run(command, keep_notes=True)

    def _beat(self) -> None:
        console = self._console
        self._beats += 1
        if practice.is_due(console):
            self._run(partial(practice.play_on, console))
        if console.link and console.link.needs_attention:
            self._run(console.link.attend)
        if console.store.is_behind and self._beats % _BEATS_PER_SAVE == 0:
            self._run(lambda: None)
