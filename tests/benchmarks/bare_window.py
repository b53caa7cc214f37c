"""The least that a Qt program can do to copy a message on Ctrl+Enter: the yardstick of the start."""

from PySide6.QtWidgets import QApplication, QMainWindow

app = QApplication([])
window = QMainWindow()
window.addAction("Copy", "Ctrl+Return").triggered.connect(lambda: app.clipboard().setText("A message"))
window.show()
app.exec()
