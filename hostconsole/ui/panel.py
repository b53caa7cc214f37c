from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from hostconsole.ui.parts import column, label, row


class Panel(QFrame):
    """A card with a title. Its content goes into `body`, and anything beside the title into `corner`."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setAccessibleName(title)
        self.corner = row(label(title.upper(), "title", scale=0.85, bold=True, wrap=False), None)
        self.body = column(self.corner)
        self.body.setContentsMargins(12, 10, 12, 12)
        self.setLayout(self.body)


def scrolling(content: QLayout) -> QScrollArea:
    inside = QWidget()
    inside.setObjectName("scrolled")
    inside.setLayout(content)
    area = QScrollArea()
    area.setWidget(inside)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
