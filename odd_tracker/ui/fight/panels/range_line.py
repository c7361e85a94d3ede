"""Where everyone stands. A click selects those of a marker, and a drag places them."""

from itertools import pairwise
from math import ceil, floor
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, QSize
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QSizePolicy

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.commands import Place
from odd_tracker.domain.sheet import Side
from odd_tracker.report import words
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.widgets.parts import CENTRE, Panel, draw_box, draw_text, elided, tooltip
from odd_tracker.ui.widgets.theme import colour, metrics, px

_TICKS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)


class Marker(NamedTuple):
    side: Side
    position: float
    text: str
    who: tuple[int, ...]


class RangeLine(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.markers: list[Marker] = []
        self._scale = ""
        self._span = (0.0, 1.0)
        self._drag: tuple[Marker, float, float | None] | None = None  # pressed at; held over
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(400), px(66))

    def refresh(self) -> None:
        state = self._desk.state
        self.setVisible(state.setup.way == "guided")
        ranks: dict[tuple[float, bool], list[Combatant]] = {}
        for one in state.combatants.values():
            if one.status.fate == "fighting":
                ranks.setdefault((one.status.position, one.status.side == "foes"), []).append(one)
        places = [place for place, _ in ranks] or [0, state.setup.distance]
        span = (floor(min(places)) - 1.0, max(ceil(max(places)), floor(min(places)) + 4) + 1.0)
        # Where there are too many ranks to label, the nearest are told together.
        groups = [ranks[key] for key in sorted(ranks)]
        while len(groups) > max(4, self.width() // px(125)):
            gaps = [
                (b[0].status.position - a[0].status.position, n)
                for n, (a, b) in enumerate(pairwise(groups))
                if a[0].side == b[0].side
            ]
            if not gaps:
                break
            index = min(gaps)[1]
            groups[index : index + 2] = [groups[index] + groups[index + 1]]
        markers = [self._marker(group, list(ranks)) for group in groups]
        if (markers, span, state.options.scale) != (self.markers, self._span, self._scale):
            self.markers, self._span, self._scale = markers, span, state.options.scale
            self.setAccessibleName("Range line: " + "; ".join(map(self._described, markers)))
            self.update()

    def _marker(self, group: list[Combatant], ranks: list[tuple[float, bool]]) -> Marker:
        first, place = group[0], group[0].status.position
        if len(group) == 1:
            text = first.name
        elif all(one.sheet.kind == first.sheet.kind for one in group):
            text = words.group_name([one.sheet for one in group])
        else:
            text = f"{len(group)} {first.side}"
        text = elided(text, px(125), 11, True)
        gap = min(
            (abs(at - place) for at, foes in ranks if foes != (first.side == "foes")), default=0
        )
        if gap and first.side == "foes":
            text = words.dotted(text, words.distance(self._desk.state, gap))
        return Marker(first.side, place, text, tuple(one.id for one in group))

    def _described(self, marker: Marker) -> str:
        state = self._desk.state
        return f"{words.names(state, marker.who)} at {words.distance(state, marker.position)}"

    def _x(self, position: float) -> int:
        low, high = self._span
        return round(px(28) + (position - low) / (high - low) * (self.width() - px(56)))

    def _position(self, x: float) -> float:
        """To the nearest half inch."""
        low, high = self._span
        return round((low + (x - px(28)) / (self.width() - px(56)) * (high - low)) * 2) / 2

    def placed(self) -> list[tuple[Marker, QRect]]:
        rects, edge = [], 6
        for marker in self.markers:
            width, x = (
                metrics(11, True).horizontalAdvance(marker.text) + px(18),
                self._x(marker.position),
            )
            shared = sum(other.position == marker.position for other in self.markers) > 1
            left = (
                x - width // 2 if not shared else x - width - 1 if marker.side == "party" else x + 1
            )
            rects.append(QRect(max(left, edge), px(8), width, px(21)))
            edge = rects[-1].right() + 3
        edge = self.width() - 7
        for rect in reversed(rects):
            rect.moveRight(min(rect.right(), edge))
            edge = rect.left() - 3
        return list(zip(self.markers, rects, strict=True))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        (low, high), y, state = self._span, px(42), self._desk.state
        tick = next((t for t in _TICKS if self._x(low + t) - self._x(low) >= px(56)), _TICKS[-1])
        with QPainter(self) as painter:
            painter.fillRect(px(20), y, self.width() - px(40), 2, colour("line"))
            for place in range(ceil(low / tick) * tick, floor(high) + 1, tick):
                painter.fillRect(self._x(place), y - px(4), 1, px(9), colour("line"))
                under = QRect(self._x(place) - px(28), y + px(6), px(56), px(15))
                draw_text(painter, under, words.distance(state, place), "muted", 10, align=CENTRE)
            for marker, rect in self.placed():
                x, text = self._x(marker.position), marker.text
                if self._drag and self._drag[0] == marker and self._drag[2] is not None:
                    x, text = self._x(self._drag[2]), words.distance(state, self._drag[2])
                    rect.moveLeft(x - rect.width() // 2)
                painter.setPen(QPen(colour(marker.side), 1.5))
                painter.drawLine(
                    min(max(x, rect.left() + px(6)), rect.right() - px(6)), rect.bottom(), x, y
                )
                draw_box(painter, rect, marker.side, radius=10.5)
                draw_text(painter, rect, text, "on_accent", 11, True, CENTRE)

    def _marker_at(self, x: float) -> Marker | None:
        return next((m for m, rect in self.placed() if rect.left() <= x <= rect.right()), None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            marker = self._marker_at(event.pos().x())
            self.setToolTip(tooltip(f"{self._described(marker)}\nDrag to place." if marker else ""))
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if marker := self._marker_at(event.position().x()):
            self._drag = (marker, event.position().x(), None)
            self._desk.select(marker.who)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag:
            marker, pressed, held = self._drag
            gone = event.position().x() - pressed
            if held is not None or abs(gone) >= QApplication.startDragDistance():
                self._drag = (marker, pressed, self._position(self._x(marker.position) + gone))
                self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drag, self._drag = self._drag, None
        if drag and drag[2] not in (None, drag[0].position):
            self._desk.try_run(Place(drag[0].who, drag[2] or 0))
        self.update()
