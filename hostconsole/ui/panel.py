"""The card that every part of the window is on."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from hostconsole.controller.view import View
from hostconsole.ui.parts import column, label, row


class Panel(QFrame):
    """A card with a title. Its content goes into `body`, and anything beside the title into `corner`."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self._heading = label("", "title", scale=0.85, bold=True, wrap=False)
        self.corner = row(self._heading, None)
        self.body = column(self.corner)
        self.setLayout(self.body)
        self.set_title(title)
        self.is_tight = False
        self._space_out()

    def show_view(self, view: View) -> None:
        raise NotImplementedError

    def set_title(self, title: str) -> None:
        self.setAccessibleName(title)
        self._heading.setText(title.upper())

    def set_tight(self, tight: bool) -> None:
        """On a small screen the spacing gives way before the content does."""
        if tight != self.is_tight:
            self.is_tight = tight
            self._space_out()

    def wanted_height(self, width: int) -> int:
        """With less, something would be cut off. A splitter cannot tell, as it knows nothing of wrapping."""
        return max(self.body.minimumHeightForWidth(width - 2), self.body.minimumSize().height()) + 2

    def spare_height_wanted(self) -> int:
        """What it could use beyond that, if the other panels can spare it."""
        return 0

    def _space_out(self) -> None:
        self.body.setContentsMargins(*((8, 5, 8, 6) if self.is_tight else (12, 10, 12, 12)))
        self.body.setSpacing(4 if self.is_tight else 8)


class Scroller(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self._height: int | None = None

    def ask_for_height(self, height: int, *, at_least: int) -> None:
        if height != self._height:
            self._height = height
            self.setMinimumHeight(max(1, at_least))
            self.updateGeometry()

    @property
    def height_beyond_least(self) -> int:
        return max(0, (self._height or 0) - self.minimumHeight())

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint() if self._height is None else QSize(0, 0)

    def sizeHint(self) -> QSize:
        return super().sizeHint() if self._height is None else QSize(0, self._height)


def scrolling(content: QLayout) -> Scroller:
    inside = QWidget()
    inside.setObjectName("scrolled")
    inside.setLayout(content)
    area = Scroller()
    area.setWidget(inside)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area
