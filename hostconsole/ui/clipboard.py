from enum import Enum, auto

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

PRIVATE_FOR_MS = 30_000


class Fate(Enum):
    """What has become of the last text that the console copied."""

    THERE = auto()
    REPLACED = auto()
    CLEARED = auto()


class Clipboard(QObject):
    """The system's clipboard. A PM is not left lying there for the next paste into the room."""

    changed = Signal()
    """By the console or by any other program."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.fate = Fate.CLEARED
        self._ours, self._is_private = "", False
        self._pasted: int | None = None
        """A hash of the last text that the host brought in, so that the text is not kept."""
        self._expiry = QTimer(self, singleShot=True, interval=PRIVATE_FOR_MS)
        self._expiry.timeout.connect(self.clear_private)
        QGuiApplication.clipboard().dataChanged.connect(self._check)

    @property
    def is_ours(self) -> bool:
        return bool(self._ours) and QGuiApplication.clipboard().text() == self._ours

    def put(self, text: str, private: bool) -> bool:
        """Whether it took. On Windows it does not while another program has the clipboard open."""
        before = self._ours, self._is_private
        self._ours, self._is_private = text, private
        QGuiApplication.clipboard().setText(text)
        if took := QGuiApplication.clipboard().text() == text:
            self._expiry.start()
        else:
            self._ours, self._is_private = before
        self._become(Fate.THERE if took else Fate.REPLACED)
        return took

    def note_pasted(self, text: str) -> None:
        self._pasted = hash(text)

    def clear_pasted(self) -> None:
        """It may be a player's PM."""
        pasted, self._pasted = self._pasted, None
        if pasted is not None and pasted == hash(QGuiApplication.clipboard().text()) and not self.is_ours:
            QGuiApplication.clipboard().clear()

    def clear_private(self) -> None:
        if self._is_private:
            self.clear()

    def clear(self) -> None:
        """Whatever the host has copied since is left alone."""
        if self.is_ours:
            QGuiApplication.clipboard().clear()
        self._ours, self._is_private = "", False
        self._become(Fate.CLEARED)

    def _check(self) -> None:
        self._become(Fate.THERE if self.is_ours else Fate.REPLACED if self._ours else self.fate)

    def _become(self, fate: Fate) -> None:
        self.fate = fate
        self.changed.emit()
