from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from hostconsole.controller.console import Console, Refusal
from hostconsole.controller.view import Command
from hostconsole.ui.parts import column, label, show_text


class Dialog(QDialog):
    """Never modal, so the game goes on behind it. It shows its own refusals, in `problem`."""

    def __init__(self, parent: QWidget, console: Console, title: str) -> None:
        super().__init__(parent)
        self.console = console
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.problem = label(role="problem")
        self.problem.hide()
        self.body = column()
        self.body.setContentsMargins(16, 16, 16, 16)
        self.body.setSpacing(10)
        self.setLayout(self.body)

    def present(self) -> None:
        """Takes the place of one of its kind that is already open."""
        if parent := self.parentWidget():
            for other in parent.findChildren(type(self), options=Qt.FindChildOption.FindDirectChildrenOnly):
                if other is not self:
                    other.close()
        self.show()

    def fit_to_width(self, characters: int) -> None:
        """Wrapped labels otherwise claim the height of a much narrower window."""
        width = characters * self.fontMetrics().horizontalAdvance("0")
        self.ensurePolished()
        self.setMinimumSize(width, self.body.totalHeightForWidth(width))
        self.resize(self.minimumSize())

    def attempt(self, command: Command) -> bool:
        causes: list[str] = []

        def keeping_the_refusal() -> None:
            try:
                command()
            except Refusal as refusal:
                causes.append(f"⚠  {refusal}")

        self.console.run(keeping_the_refusal, keep_notes=True)
        show_text(self.problem, "".join(causes))
        return not causes
