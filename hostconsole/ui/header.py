from functools import partial
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QBoxLayout, QPlainTextEdit, QPushButton, QWidget

from hostconsole.controller.console import Console
from hostconsole.controller.view import Action, Note, Tone, View
from hostconsole.ui.note_list import NoteList
from hostconsole.ui.parts import button, column, label, menu_button, row

_FULL_ONLY, _COMPACT_ONLY = ("Link", "Redo"), ("Remove",)
_PL_LINES = 3


class Header(QWidget):
    """Where the game stands, the commands always in reach, and any warnings. Compact, it has the PL."""

    def __init__(self, console: Console) -> None:
        super().__init__()
        self._view, self._is_compact = console.view, False
        self._headline = label(scale=1.1, bold=True)
        self._ruling = menu_button("Ruling…", console.rulings.menu, partial(console.run, then_copy=True))
        self._buttons: dict[str, QPushButton] = {}
        self._commands = row(self._ruling)
        self._commands.setSpacing(4)
        self._top = row(self._headline, self._commands)
        self._banners = NoteList(console.take_offer, wide=True)
        stop = Action("Stop following", console.follower.toggle)
        self._following = Note(
            "Following the clipboard: chat that you copy is taken at once.", Tone.LIVE, (stop,)
        )
        self._pl = QPlainTextEdit(readOnly=True, undoRedoEnabled=False, objectName="pl")
        self._pl.setAccessibleName("PL")
        self._pl.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._pl.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._pl.document().setDocumentMargin(0)
        self._pl.document().documentLayout().documentSizeChanged.connect(self._fit_the_pl)
        box = column(self._top, self._pl, self._banners)
        box.setSpacing(4)
        self.setLayout(box)

    def add_commands(self, commands: dict[str, QAction]) -> None:
        for text, action in commands.items():
            self._buttons[text] = _mirroring(text, action)
            self._commands.addWidget(self._buttons[text])

    def show_view(self, view: View) -> None:
        self._view, compact = view, self._is_compact
        self._headline.setText(" · ".join(filter(None, (view.headline, view.link * compact))))
        self._buttons["Link"].setText(view.link or "Link off")
        self._banners.show_notes((*[self._following] * view.following, *view.banners))
        if (pl := view.pl * compact) != self._pl.toPlainText():
            self._pl.setPlainText(pl)
        self._pl.setVisible(bool(pl))

    def set_compact(self, compact: bool) -> None:
        self._is_compact = compact
        self._top.setDirection(
            QBoxLayout.Direction.TopToBottom if compact else QBoxLayout.Direction.LeftToRight
        )
        self._top.setSpacing(4)
        self._top.setStretch(0, int(not compact))
        for text in (*_FULL_ONLY, *_COMPACT_ONLY):
            self._buttons[text].setHidden(compact == (text in _FULL_ONLY))
        self._buttons["Hide secrets"].setText("Hide" if compact else "Hide secrets")
        self.show_view(self._view)
        self._top.activate()
        self.updateGeometry()

    def _fit_the_pl(self) -> None:
        lines = min(_PL_LINES, max(1, round(self._pl.document().size().height())))
        self._pl.setFixedHeight(lines * self._pl.fontMetrics().lineSpacing() + 4)


def _mirroring(text: str, action: QAction) -> QPushButton:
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
