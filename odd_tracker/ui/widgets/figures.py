"""What the matchup and the forecast are made of: large figures, bar charts and plain tables."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QSizePolicy,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from odd_tracker.report.documents.chances import Chart
from odd_tracker.report.words import percent
from odd_tracker.ui.widgets.parts import CENTRE, Panel, draw_box, draw_text, tooltip
from odd_tracker.ui.widgets.theme import colour, metrics, px


def inside(panel: Panel) -> QVBoxLayout:
    layout = QVBoxLayout(panel)
    layout.setContentsMargins(px(10), px(7), px(10), px(7))
    layout.setSpacing(px(4))
    return layout


class Headline(Panel):
    fill, edge = "now", "now_line"


class Figure(QWidget):
    """A caption over a large number, with a small remark beside it."""

    def __init__(self, caption: str, role: str = "text") -> None:
        super().__init__()
        self.caption, self.role = caption, role
        self.value = self.remark = ""
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_value(self, value: str, remark: str = "") -> None:
        self.value, self.remark = value, remark
        self.setAccessibleName(f"{self.caption}: {value} {remark}")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        width = self._indent() + metrics(12).horizontalAdvance(self.remark)
        caption = metrics(10, True).horizontalAdvance(self.caption.upper())
        return QSize(max(width, caption) + px(6), px(44))

    def _indent(self) -> int:
        return metrics(22, True).horizontalAdvance(self.value) + px(6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            top = QRect(0, 0, self.width(), px(15))
            draw_text(painter, top, self.caption.upper(), "muted", 10, True)
            rest = self.rect().adjusted(0, px(15), 0, 0)
            draw_text(painter, rest, self.value, self.role, 22, True)
            draw_text(painter, rest.adjusted(self._indent(), px(7), 0, 0), self.remark, "muted", 12)


class Bars(Panel):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._role = role
        self.chart: Chart | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_chart(self, chart: Chart | None) -> None:
        self.chart = chart
        told = [f"{label}: {percent(share)}" for label, share in chart.bars] if chart else []
        self.setToolTip(tooltip("\n".join(told)))
        self.setAccessibleName(f"{chart.title}. {', '.join(told)}" if chart else "")
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(px(200), px(112))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.chart is None:
            return
        title, mean, bars = self.chart
        area = self.rect().adjusted(px(10), px(7), -px(10), -px(5))
        line, tallest = px(14), max(share for _, share in bars)
        step = min(px(48), area.width() // len(bars))
        floor = area.bottom() - line
        # Where the labels do not fit under their bars, only some are written.
        every = max(metrics(10).horizontalAdvance(label) + px(3) for label, _ in bars) // step + 1
        with QPainter(self) as painter:
            head = QRect(area.left(), area.top(), area.width(), line)
            draw_text(painter, head, title.upper(), "muted", 10, True)
            draw_text(painter, head, f"mean {mean:.1f}", size=11, align=Qt.AlignmentFlag.AlignRight)
            painter.fillRect(area.left(), floor, area.width(), 1, colour("line"))
            for place, (label, share) in enumerate(bars):
                left = area.left() + place * step
                height = max(1, round((floor - head.bottom() - line - px(3)) * share / tallest))
                if share:
                    bar = QRect(left + px(1), floor - height, step - px(3), height)
                    draw_box(painter, bar, self._role, radius=2)
                room = QRect(left - step - px(1) // 2, floor + 1, 3 * step, line)
                if not place % every:
                    draw_text(painter, room, label, "muted", 10, align=CENTRE)
                if share == tallest or (share and step >= px(28)):
                    room.moveBottom(floor - height - 1)
                    draw_text(painter, room, percent(share), size=10, align=CENTRE)


class Rows(QTreeWidget):
    """A table to read. Its first column takes the room that the others leave.

    Where that is too little, the `spare` column makes way.
    """

    def __init__(
        self, headings: Sequence[str], explanations: Sequence[str] = (), spare: int = 0
    ) -> None:
        super().__init__()
        self.rows: list[tuple[str, ...]] = []
        self._spare = spare
        self.setHeaderLabels(list(headings))
        for column, explanation in enumerate(explanations):
            self.headerItem().setToolTip(column, tooltip(explanation))
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setStyleSheet(
            "QTreeView, QHeaderView { background: transparent; }"
            f"QTreeView::item {{ padding: {px(2)}px 0; }}"
            "QHeaderView::section { background: transparent; border: none; padding: 2px;"
            f" color: palette(placeholder-text); font-size: {px(11)}px; font-weight: 600; }}"
        )
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_rows(self, rows: Sequence[tuple[str, ...]], roles: Sequence[str]) -> None:
        """In place, so that the reader's scrolling stays. A role colours a row's first cell."""
        self.rows = list(rows)
        while self.topLevelItemCount() > len(rows):
            self.takeTopLevelItem(len(rows))
        for place, (row, role) in enumerate(zip(rows, roles, strict=True)):
            item = self.topLevelItem(place) or QTreeWidgetItem(self)
            item.setForeground(0, colour(role))
            item.setToolTip(0, tooltip(row[0]))
            for column, text in enumerate(row):
                item.setText(column, text)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        widths = []
        for column in range(self.columnCount()):
            cells = map(metrics().horizontalAdvance, {row[column] for row in self.rows})
            heading = metrics(11, True).horizontalAdvance(self.headerItem().text(column))
            widths.append(max([heading, *cells]) + px(10))
            self.setColumnWidth(column, widths[-1])
        if self._spare:
            self.setColumnHidden(self._spare, sum(widths) > self.viewport().width())
