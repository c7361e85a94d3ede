"""The turn and the next rest, and a tile for each light, each lasting effect and the loot."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from odd_tracker.report.expedition import overview
from odd_tracker.report.expedition.overview import Chip, Strip, Tile
from odd_tracker.ui.expedition.desk import CampaignDesk
from odd_tracker.ui.fight.frame import GAP
from odd_tracker.ui.widgets.parts import CENTRE, draw_box, draw_text, tooltip
from odd_tracker.ui.widgets.theme import colour, px

_CHIP_LOOKS = {
    "past": ("good_wash", "text"),
    "now": ("accent", "on_accent"),
    "coming": ("band", "text"),
}
_NARROWEST_TILE = 150


class TurnStrip(QWidget):
    tile_clicked = Signal(object)

    def __init__(self, desk: CampaignDesk) -> None:
        super().__init__()
        self._desk = desk
        self.strip = Strip("", "")
        self.tiles: list[Tile] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(600), px(36) + 10)

    def refresh(self) -> None:
        state = self._desk.campaign.state
        self.strip, self.tiles = overview.strip(state), overview.tiles(state, self._desk.tables)
        self.setAccessibleName(" ".join([_told(self.strip), *map(_told, self.tiles)]))
        self.update()

    def _clock_rect(self) -> QRect:
        width = min(px(500), self.width() * 2 // 5) if self.tiles else self.width()
        return QRect(0, 0, width, self.height())

    def _placed(self) -> list[tuple[Tile, QRect]]:
        """Effects that do not fit share one tile, and the soonest to end come first."""
        left = self._clock_rect().width() + GAP
        room, tiles = self.width() - left + GAP, self.tiles
        most = max(2, room // px(_NARROWEST_TILE))
        if len(tiles) > most:
            last = [tile for tile in tiles[-1:] if tile.kind in ("loot", "treasure")]
            kept = most - 1 - len(last)
            rest = tiles[kept : len(tiles) - len(last)]
            note = ", ".join(tile.title for tile in rest)
            more = Tile("effect", f"{len(rest)} more", note, any(tile.warning for tile in rest))
            tiles = [*tiles[:kept], more, *last]
        edges = [left + room * n // max(1, len(tiles)) for n in range(len(tiles) + 1)]
        return [
            (tile, QRect(edges[n], 0, edges[n + 1] - edges[n] - GAP, self.height()))
            for n, tile in enumerate(tiles)
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            clock, chips = self._clock_rect(), self.strip.chips
            words = px(100) if chips else clock.width()
            _paint_tile(painter, clock, self.strip, words)
            pitch = min(px(64), (clock.width() - words - px(10)) // max(1, len(chips)))
            for n, chip in enumerate(chips):
                top = (self.height() - px(26)) // 2
                _paint_chip(painter, QRect(words + px(4) + n * pitch, top, pitch - 5, px(26)), chip)
            for tile, rect in self._placed():
                _paint_tile(painter, rect, tile, rect.width())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for tile, rect in self._placed():
            if rect.contains(event.position().toPoint()):
                self.tile_clicked.emit(tile)

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ToolTip or not isinstance(event, QHelpEvent):
            return super().event(event)
        under = [_told(tile) for tile, rect in self._placed() if rect.contains(event.pos())]
        QToolTip.showText(event.globalPos(), tooltip("".join(under)), self)
        return True


def _told(tile: Tile | Strip) -> str:
    return f"{tile.title}: {tile.note}."


def _paint_tile(painter: QPainter, rect: QRect, tile: Tile | Strip, width: int) -> None:
    draw_box(painter, rect, "card", "now_line" if tile.warning else "line", 8)
    line = QRect(rect.left() + px(12), rect.top() + 5, width - px(18), px(20))
    draw_text(painter, line, tile.title, bold=True)
    line = QRect(line.left(), line.bottom(), line.width(), px(16))
    draw_text(painter, line, tile.note, "warning" if tile.warning else "muted", 11, tile.warning)


def _paint_chip(painter: QPainter, rect: QRect, chip: Chip) -> None:
    fill, ink = _CHIP_LOOKS.get(chip.kind, ("card", "text"))
    draw_box(painter, rect, fill, radius=5)
    if chip.kind == "rest":
        painter.setPen(QPen(colour("muted"), 1, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), px(5), px(5))
    draw_text(painter, rect, chip.text, ink, 11, chip.kind == "now", CENTRE)
