from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

PRIVATE_FOR_MS = 30_000


class Clipboard(QObject):
    """A PM is not left lying there for the next paste into the room."""

    cleared = Signal(bool)
    """Whether what we last put there has been taken away again."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._ours, self._is_private = "", False
        self._expiry = QTimer(self, singleShot=True, interval=PRIVATE_FOR_MS)
        self._expiry.timeout.connect(self.clear_private)

    def put(self, text: str, private: bool) -> None:
        QGuiApplication.clipboard().setText(text)
        self._ours, self._is_private = text, private
        self._expiry.start()
        self.cleared.emit(False)

    def clear_private(self) -> None:
        if self._is_private:
            self.clear()

    def clear(self) -> None:
        """Whatever the host has copied since is left alone."""
        if self._ours and QGuiApplication.clipboard().text() == self._ours:
            QGuiApplication.clipboard().clear()
        self._ours, self._is_private = "", False
        self.cleared.emit(True)
