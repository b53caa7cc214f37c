"""The least that a window like the console's costs: its libraries, and its panels in stock widgets.

Given a data folder it also replays the game there, and copies its next line. It has no controller, no board
and none of the console's widgets.
"""

import gc
import sys
from importlib import import_module
from pathlib import Path
from string import Template

gc.disable()
for library in ("importlib.resources", "msgspec", "sqlite3", "tomllib"):
    import_module(library)

message = "A message"
if sys.argv[1:]:
    from random import Random

    from hostconsole.hosting.hosted_game import HostedGame
    from hostconsole.storage.store import Store

    store = Store(Path(sys.argv[-1]))
    message = HostedGame(store.load(store.current), lambda: store.settings, Random()).waiting[0].text

from PySide6 import QtGui as gui  # noqa: E402
from PySide6 import QtWidgets as widgets  # noqa: E402
from PySide6.QtCore import Qt  # noqa: E402

LINES = [f"Player {number}" for number in range(8)]


class Window(widgets.QMainWindow):
    def resizeEvent(self, event):
        """Any handler in Python has PySide wrap the event classes."""


def rows():
    view, model = widgets.QTreeView(), gui.QStandardItemModel(window)
    for line in LINES:
        model.appendRow(gui.QStandardItem(line))
    view.setModel(model)
    return view


def text():
    view = widgets.QTextEdit()
    view.textCursor().insertText("\n".join(LINES))
    return view


def panel(content, *buttons):
    frame, box = widgets.QFrame(), widgets.QVBoxLayout()
    for widget in (widgets.QLabel("Title"), content, *map(widgets.QPushButton, buttons)):
        box.addWidget(widget)
    frame.setLayout(box)
    return frame


app = widgets.QApplication(["floor", "-style", "Fusion"])
sheet = Template((Path(__file__).parents[2] / "resources" / "look.qss").read_text(encoding="utf-8"))
app.setStyleSheet(sheet.substitute(dict.fromkeys(sheet.get_identifiers(), "#808080")))
window, columns = Window(), widgets.QSplitter(Qt.Orientation.Horizontal)
for panels in (
    [panel(rows(), "Rename", "Substitute", "Remove")],
    [panel(widgets.QLineEdit(), "Paste", "Roll for me"), panel(text(), "Say…", "Skip", "Copy next")],
    [panel(rows()), panel(text(), "Copy round", "Export…")],
):
    stack = widgets.QSplitter(Qt.Orientation.Vertical, columns)
    for each in panels:
        stack.addWidget(each)
window.setCentralWidget(columns)
for title in ("Game", "Edit", "Round", "Players", "View", "Help"):
    window.menuBar().addMenu(title)
window.addAction("Copy", "Ctrl+Return").triggered.connect(lambda: app.clipboard().setText(message))
window.resize(1240, 700)
window.show()
app.exec()
