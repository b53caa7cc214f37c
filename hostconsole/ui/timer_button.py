from math import ceil

from PySide6.QtCore import QDeadlineTimer, QTimer
from PySide6.QtWidgets import QApplication

from hostconsole.controller.console import Console
from hostconsole.ui.parts import Button, set_role


class TimerButton(Button):
    """The host's own countdown for choices. At zero it draws attention, and does nothing else."""

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._console = console
        self._deadline: QDeadlineTimer | None = None
        self._ticks = QTimer(self, interval=200)
        self._ticks.timeout.connect(self.refresh)
        self.setAccessibleName("Timer")
        self.clicked.connect(self.toggle_timer)
        self.refresh()

    def toggle_timer(self) -> None:
        if self._deadline is not None:
            self.stop()
            return
        seconds = self._console.settings.timer_seconds
        self._deadline = QDeadlineTimer(seconds * 1000)
        self._ticks.start()
        self._console.run(lambda: self._console.moves.offer_timer(seconds), keep_notes=True, then_copy=True)

    def stop(self) -> None:
        self._deadline = None
        self._ticks.stop()
        self.refresh()

    def refresh(self) -> None:
        idle = self._deadline is None
        left = (
            self._console.settings.timer_seconds
            if self._deadline is None
            else ceil(self._deadline.remainingTime() / 1000)
        )
        clock = f"{left // 60}:{left % 60:02}"
        self.setText(f"Timer {clock}" if idle else f"{clock}  Stop" if left else "Time is up")
        set_role(self, "small" if left else "alarm")
        if not left and self._ticks.isActive():
            self._ticks.stop()
            QApplication.alert(self.window())
