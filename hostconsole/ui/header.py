from html import escape

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QPushButton, QWidget

from hostconsole.controller.view import View
from hostconsole.ui.parts import button, label, row


class Header(QWidget):
    """Where the game stands, the link's state, and the commands that are always in reach."""

    def __init__(self) -> None:
        super().__init__()
        self._headline = label(scale=1.1, bold=True)
        self._buttons: dict[str, QPushButton] = {}
        self._box = row(self._headline)
        self.setLayout(self._box)
        self._is_compact = False

    def add_commands(self, commands: dict[str, QAction]) -> None:
        self._buttons = {text: self._button(text, action) for text, action in commands.items()}
        self._box.addLayout(row(*self._buttons.values()))

    def show_view(self, view: View) -> None:
        self._headline.setText(
            " · ".join(filter(None, (view.headline, view.link if self._is_compact else "")))
        )
        self._buttons["Link"].setText(view.link or "Link off")

    def set_compact(self, compact: bool) -> None:
        self._is_compact = compact
        self._box.setDirection(
            QBoxLayout.Direction.TopToBottom if compact else QBoxLayout.Direction.LeftToRight
        )
        self._box.setStretch(0, int(not compact))
        for text in ("Link", "Redo"):
            self._buttons[text].setHidden(compact)
        self._buttons["Remove"].setHidden(not compact)
        self._buttons["Hide secrets"].setText("Hide" if compact else "Hide secrets")
        self._box.activate()

    @staticmethod
    def _button(text: str, action: QAction) -> QPushButton:
        def mirror() -> None:
            made.setEnabled(action.isEnabled())
            made.setChecked(action.isChecked())
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            made.setToolTip(f"<p>{escape(action.iconText())} &nbsp; {keys}</p>")

        made = button(text, action.trigger, "small")
        made.setCheckable(action.isCheckable())
        action.changed.connect(mirror)
        mirror()
        return made
