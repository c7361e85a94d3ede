"""Copies a text that comes in parts, one part each time it is asked."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication


class PartCopier:
    def __init__(self) -> None:
        self._parts: Sequence[str] = ()
        self._copied = 0

    def copy_next(self, parts: Sequence[str]) -> int:
        """The number of the part copied. After the last, or for another text, it is the first."""
        self._copied = self._copied % len(parts) + 1 if parts == self._parts else 1
        self._parts = parts
        QGuiApplication.clipboard().setText(parts[self._copied - 1])
        return self._copied
