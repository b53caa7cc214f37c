from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

PRIVATE_FOR_MS = 30_000


class Clipboard(QObject):
    """A PM is not left lying there for the next paste into the room."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._private = ""
        self._expiry = QTimer(self, singleShot=True, interval=PRIVATE_FOR_MS)
        self._expiry.timeout.connect(self.clear_private)

    def put(self, text: str, private: bool) -> None:
        QGuiApplication.clipboard().setText(text)
        self._private = text if private else ""
        self._expiry.start()

    def clear_private(self) -> None:
        """Whatever the host has copied since is left alone."""
        if self._private and QGuiApplication.clipboard().text() == self._private:
            QGuiApplication.clipboard().clear()
        self._private = ""
