"""The bare window with the console's libraries and five of its kinds of widget, but none of its code."""

import gc
from importlib import import_module

gc.disable()
for library in ("PySide6.QtWidgets", "importlib.resources", "msgspec", "sqlite3", "tomllib"):
    import_module(library)

from PySide6 import QtWidgets as widgets  # noqa: E402
from PySide6.QtCore import Qt  # noqa: E402

app = widgets.QApplication([])
app.setStyleSheet("QPushButton { border-radius: 6px }")
window, panels = widgets.QMainWindow(), widgets.QSplitter(Qt.Orientation.Horizontal)
for kind in (widgets.QLabel, widgets.QLineEdit, widgets.QPushButton, widgets.QPlainTextEdit):
    panels.addWidget(kind("Some text"))
panels.addWidget(widgets.QTreeView())
window.setCentralWidget(panels)
window.menuBar().addMenu("Game")
window.addAction("Copy", "Ctrl+Return").triggered.connect(lambda: app.clipboard().setText("A message"))
window.resize(1240, 700)
window.show()
app.exec()
