"""Pictures of what was painted last. A fight shows the same things round after round."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QPainter, QPixmap

from odd_tracker.ui.widgets.theme import colour, px

_MOST = 100


class Pictures:
    def __init__(self, ground: str) -> None:
        """The ground is a colour, since type on a clear picture is smoothed less well."""
        self._ground = ground
        self._kept: dict[Hashable, QPixmap] = {}  # the one last drawn comes last

    def clear(self) -> None:
        self._kept.clear()

    def draw(
        self,
        painter: QPainter,
        rect: QRect,
        look: Hashable,
        paint: Callable[[QPainter, QRect], None],
    ) -> None:
        """`look` is all that `paint` draws from, but for the size and the theme."""
        density, ground = painter.device().devicePixelRatioF(), colour(self._ground)
        key = (look, rect.size().toTuple(), density, ground.rgb(), px(100))
        if (picture := self._kept.pop(key, None)) is None:
            picture = QPixmap(rect.size() * density)
            picture.setDevicePixelRatio(density)
            picture.fill(ground)
            with QPainter(picture) as own:
                paint(own, QRect(QPoint(), rect.size()))
        self._kept[key] = picture
        if len(self._kept) > _MOST:
            del self._kept[next(iter(self._kept))]
        painter.drawPixmap(rect.topLeft(), picture)
