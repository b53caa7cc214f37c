from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hostconsole.controller.view import Bar
from hostconsole.ui.look import colour
from hostconsole.ui.parts import scaled


class OddsChart(QWidget):
    """Chances as bars, each with its figure. The present set-up's is solid and its labels are bold."""

    def __init__(self) -> None:
        super().__init__()
        self._bars: tuple[Bar, ...] = ()
        self.setAccessibleName("Odds chart")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMaximumHeight(16 * self.fontMetrics().height())

    def show_bars(self, bars: tuple[Bar, ...]) -> None:
        self._bars = bars
        self.setAccessibleDescription(", ".join(f"{bar.label}: {bar.share:.0%}" for bar in bars if bar.share))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        line, width = self.fontMetrics().height() + 4, self.width() / len(self._bars)
        floor = self.height() - line
        # The scale moves in quarters, so that the bars do not tremble as the figures sharpen.
        top = (int(4 * max(bar.share or 0 for bar in self._bars)) + 1) / 4
        centred = Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, bar in enumerate(self._bars):
                left, height = place * width, (floor - line) * (bar.share or 0) / min(top, 1)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour("accent" if bar.is_current else "edge"))
                painter.drawRoundedRect(
                    QRectF(left + width * 0.12, floor - height, width * 0.76, height), 3, 3
                )
                painter.setPen(colour("ink" if bar.is_current else "soft"))
                painter.setFont(scaled(self.font(), 0.9, bold=bar.is_current))
                painter.drawText(QRectF(left, floor, width, line), centred, bar.label)
                if bar.share is not None:
                    figure = f"{100 * bar.share:.0f}{'%' * (width > 3 * line)}"
                    painter.drawText(
                        QRectF(left - 4, floor - height - line, width + 8, line), centred, figure
                    )
