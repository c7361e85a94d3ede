"""A dialog that stays open beside the window."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QWidget,
)

from odd_tracker.ui.desk import Desk


class SideDialog(QDialog):
    """Stays open beside the window, and follows the encounter for as long as it is shown."""

    def __init__(self, desk: Desk, parent: QWidget | None, title: str, size: QSize) -> None:
        super().__init__(parent)
        self.desk = desk
        self.setWindowTitle(title)
        self.resize(size.boundedTo(self.screen().availableSize() - QSize(24, 72)))
        self._following = False
        desk.changed.connect(self._changed)

    def _changed(self) -> None:
        if self._following:
            self.follow()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self._following = True
            self.begin()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if not event.spontaneous():
            self._following = False
            self.end()

    def begin(self) -> None:
        self.follow()

    def follow(self) -> None:
        raise NotImplementedError

    def end(self) -> None:
        pass
