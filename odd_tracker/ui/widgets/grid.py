"""The table and the card that the prep's dialogs share. Neither takes its text for markup."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache
from html import escape
from typing import NamedTuple, cast

from PySide6.QtCore import (
    QAbstractTableModel,
    QCoreApplication,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QTextBrowser,
)

from odd_tracker.ui.widgets.parts import LEFT, Index, tooltip
from odd_tracker.ui.widgets.theme import colour, font, metrics, px

_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_SHOWN_CHARACTERS = 300
_MOST_MEASURED = 40  # rows
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Cell(NamedTuple):
    text: str
    tone: str = ""
    guess: str = ""  # why it is as it is
    tip: str = ""  # in place of its text, as a tooltip


Row = Mapping[str, Cell]


class Rows(QAbstractTableModel):
    """Asks only for the rows in view, so that their number costs nothing."""

    edited = Signal(int, str, str)

    def __init__(self, parent: QObject, titles: Mapping[str, str], editable: Collection[str]):
        super().__init__(parent)
        self.keys, self._titles, self._editable = list(titles), list(titles.values()), editable
        self._count, self.shown_characters = 0, _SHOWN_CHARACTERS
        self.row: Callable[[int], Row] = lambda _: {}

    def fill(self, count: int, row: Callable[[int], Row]) -> None:
        cached = lru_cache(256)(row)
        if count and count == self._count:
            self.row = cached
            self.dataChanged.emit(self.index(0, 0), self.index(count - 1, len(self.keys) - 1))
        else:
            self.beginResetModel()
            self._count, self.row = count, cached
            self.endResetModel()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self._count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == _Role.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return self._titles[section]
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        editable = self.keys[index.column()] in self._editable
        return flags | Qt.ItemFlag.ItemIsEditable if editable else flags

    def data(self, index: Index, role: int = 0) -> object:
        cell = self.row(index.row())[self.keys[index.column()]]
        match role:
            case _Role.DisplayRole:
                return "? " * bool(cell.guess) + " ".join(
                    cell.text[: self.shown_characters].split()
                )
            case _Role.EditRole:
                return cell.text
            case _Role.ToolTipRole:
                return tooltip((cell.guess or cell.tip or cell.text)[:_SHOWN_CHARACTERS])
            case _Role.AccessibleDescriptionRole if cell.guess:
                return f"A guess: {cell.guess}"
            case _Role.ForegroundRole if cell.guess or cell.tone:
                return colour("warning" if cell.guess else cell.tone)
            case _Role.BackgroundRole if cell.guess:
                return colour("now")
            case _Role.FontRole if cell.guess:
                return font(bold=True)
        return None

    def setData(self, index: Index, value: object, role: int = _Role.EditRole) -> bool:
        key = self.keys[index.column()]
        cell = self.row(index.row())[key]
        if value != cell.text or cell.guess:
            self.edited.emit(index.row(), key, str(value))
        return True


class _Delegate(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """A warning keeps its colour when its row is selected."""
        super().initStyleOption(option, index)
        option.palette.setBrush(QPalette.ColorRole.HighlightedText, option.palette.text())


class Grid(QTableView):
    """`columns` gives each key its title and width; a width of 0 takes the room that is left."""

    moved = Signal()

    def __init__(
        self, name: str, columns: Mapping[str, tuple[str, int]], editable: Collection[str] = ()
    ) -> None:
        super().__init__()
        self.rows = Rows(self, {key: title for key, (title, _) in columns.items()}, editable)
        self.setModel(self.rows)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(bool(editable))
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        if not editable:
            self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
            self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setStyleSheet(
            f"QTableView {{ background: {colour('card').name()};"
            f" border: 1px solid {colour('line').name()};"
            f" gridline-color: {colour('band').name()}; }}"
            f"QTableView:focus {{ border-color: {colour('accent').name()}; }}"
            f"QHeaderView::section {{ background: {colour('band').name()}; border: none;"
            f" color: {colour('muted').name()}; padding: 3px; font-size: {px(11)}px;"
            " font-weight: 600; }"
            f"QLineEdit {{ padding: 0; border: 2px solid {colour('accent').name()}; }}"
        )
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(px(20))
        self.verticalHeader().setDefaultSectionSize(px(24))
        header = self.horizontalHeader()
        header.setDefaultAlignment(LEFT)
        header.setSectionsClickable(False)
        # With the table's, it would ask every row whether its column is selected at each paint.
        header.setSelectionModel(QItemSelectionModel(self.rows, self))
        for column, (title, width) in enumerate(columns.values()):
            if width:
                least = metrics(11, True).horizontalAdvance(title) + px(14)
                self.setColumnWidth(column, max(px(width), least))
            else:
                header.setSectionResizeMode(column, QHeaderView.ResizeMode.Stretch)
        self.selectionModel().currentChanged.connect(self.moved)

    @property
    def row(self) -> int:
        """The current one, or -1 in an empty table."""
        return self.currentIndex().row()

    @property
    def key(self) -> str:
        return self.rows.keys[max(self.currentIndex().column(), 0)]

    def chosen_rows(self) -> set[int]:
        spans = self.selectionModel().selection()
        ranges = (spans.at(n) for n in range(spans.count()))
        chosen = {row for span in ranges for row in range(span.top(), span.bottom() + 1)}
        return chosen or {self.row} - {-1}

    def fill(self, count: int, row: Callable[[int], Row], current: int | None = None) -> None:
        wanted, key = max(self.row, 0) if current is None else current, self.key
        self.rows.fill(count, row)
        if count and self.row != min(wanted, count - 1):
            self.go_to(min(wanted, count - 1), key)
        self.moved.emit()

    def go_to(self, row: int, key: str) -> None:
        index = self.rows.index(row, self.rows.keys.index(key))
        selection = self.selectionModel()
        flag = selection.SelectionFlag
        whole = self.selectionBehavior() == self.SelectionBehavior.SelectRows
        selection.setCurrentIndex(
            index, flag.ClearAndSelect | (flag.Rows if whole else flag.NoUpdate)
        )
        self.scrollTo(index)

    def wrap(self, most_characters: int, rows: int) -> None:
        """Each row is as tall as its text needs, or two lines where too many are to be measured."""
        self.rows.shown_characters = most_characters
        self.setWordWrap(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        if rows <= _MOST_MEASURED:
            self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        else:
            self.verticalHeader().setDefaultSectionSize(2 * metrics().height() + px(8))

    def steer_from(self, line: QLineEdit) -> None:
        """The arrows move here while the typing stays in that line. Empty, it passes Undo on."""
        line.installEventFilter(_Steering(self))


class _Steering(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            keys = QKeySequence(event.keyCombination()).toString()
            undo = keys in ("Ctrl+Z", "Ctrl+Y", "Ctrl+Shift+Z") and not watched.property("text")
            # On X11 a line would take these two for its own editing keys.
            return undo or keys in ("Ctrl+D", "Ctrl+E")
        if event.type() == QEvent.Type.KeyPress and event.key() in _ARROWS and self.parent():
            QCoreApplication.sendEvent(cast(QObject, self.parent()), event)
            return True
        return False


class Card(QTextBrowser):
    """A title, a line under it, and labelled facts."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.document().setDocumentMargin(px(12))
        self.setStyleSheet(
            f"QTextBrowser {{ background: {colour('card').name()};"
            f" border: 1px solid {colour('line').name()}; border-radius: {px(8)}px; }}"
        )

    def tell(self, title: str, line: str, facts: Iterable[tuple[str, str]] = ()) -> None:
        facts = [(what, text) for what, text in facts if text]
        width = max((metrics().horizontalAdvance(what) for what, _ in facts), default=0) + px(14)
        muted = f'style="color: {colour("muted").name()}"'
        rows = "".join(
            f'<tr><td width="{width}" {muted}>{escape(what)}</td>'
            f"<td>{escape(text).replace(chr(10), '<br>')}</td></tr>"
            for what, text in facts
        )
        self.setHtml(
            f'<div style="font-size: {px(19)}px; font-weight: 600">{escape(title)}</div>'
            f"<div {muted}>{escape(line)}</div>"
            f'<table cellpadding="1" style="margin-top: {px(8)}px">{rows}</table>'
        )
