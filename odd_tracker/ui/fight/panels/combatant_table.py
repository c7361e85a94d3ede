"""The combatant table: selection, folding and editing in place."""

from collections.abc import Hashable
from itertools import groupby

from PySide6.QtCore import (
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QObject,
    QRect,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QWidget,
)

from odd_tracker.ui.desk import Desk
from odd_tracker.ui.fight.panels.row_painter import (
    Look,
    chips,
    chips_width,
    doing_and_notes,
    name_indent,
    notes_width,
    paint_row,
    row_height,
    with_chips,
)
from odd_tracker.ui.fight.panels.table_columns import COLUMNS, Widths
from odd_tracker.ui.fight.panels.table_model import Row, TableModel
from odd_tracker.ui.prompts import actor, handling
from odd_tracker.ui.widgets.parts import Index, is_typing, mark_refused, own_viewport
from odd_tracker.ui.widgets.pictures import Pictures
from odd_tracker.ui.widgets.theme import colour, px

_Hint = QAbstractItemDelegate.EndEditHint
_Select = QItemSelectionModel.SelectionFlag
_FOLDING = ("faction", "group")
_MARGIN = 6  # before a cell's text


def _room_in(column_width: int) -> int:
    return column_width - px(_MARGIN) - 2


class _Delegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(px(30), row_height())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()  # Enter ends the edit, and does not also roll
            return True
        return super().eventFilter(editor, event)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        rect, parent = QRect(option.rect), editor.parentWidget()
        wordy = COLUMNS[index.column()].field in ("hp", "weapon", "notes")
        rect.setWidth(max(rect.width(), px(240 if wordy else 80)))
        if parent:
            rect.moveRight(min(rect.right(), parent.width() - 1))
        editor.setGeometry(rect)


class CombatantTable(QTreeView):
    typed = Signal(QKeyEvent)  # a key that belongs in the dice box
    menu_wanted = Signal(object)  # at a global point
    side_clicked = Signal(str)
    refused = Signal(str)
    edit_ended = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.table = TableModel(desk)
        self._involved: frozenset[int] = frozenset()
        self._selected: frozenset[int] = frozenset()
        self._spans: dict[str, tuple[int, int]] = {}
        self.widths = Widths()
        self._drawn: dict[int, object] = {}  # by the row's number
        self.pictures = Pictures("card")
        self._syncing = self._dragging = False
        own_viewport(self)
        self.setObjectName("combatants")
        self.setAccessibleName("Combatants")
        self.setModel(self.table)
        self.setItemDelegate(_Delegate(self))
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setUniformRowHeights(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.header().setMinimumSectionSize(1)
        self.header().setSectionsMovable(False)
        self.header().setStretchLastSection(False)
        self.selectionModel().selectionChanged.connect(self._tell_of_selection)
        desk.opened.connect(self.widths.forget)
        desk.opened.connect(self.table.forget_folds)

    # Showing the state

    def refresh(self) -> None:
        current = self._current_row()
        place = self.verticalScrollBar().value()
        self._syncing = True
        if self.table.rebuild():
            keys = [row.key for row in self.table.rows]
            if current and current.key in keys:
                index = self.table.index(keys.index(current.key), 0)
                self.selectionModel().setCurrentIndex(index, _Select.NoUpdate)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(place)
        up = actor(self._desk.prompt)
        if up and not self._desk.selected and self.verticalScrollBar().maximum():
            self.scrollTo(self.table.index(self.table.numbers_of(up)[-1], 0))
        self._syncing = False
        self.fit_columns()
        self.show_selection()

    def show_selection(self) -> None:
        self._selected = frozenset(self._desk.selected)
        self._involved = frozenset(handling(self._desk.prompt).involved)
        holding = {number for who in self._selected for number in self.table.numbers_of(who)}
        rows = [n for n in sorted(holding) if self._selected.issuperset(self.table.rows[n].ids)]
        if rows != self._selected_rows():
            selection = QItemSelection()
            for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
                numbers = [number for _, number in run]
                selection.select(
                    self.table.index(numbers[0], 0), self.table.index(numbers[-1], len(COLUMNS) - 1)
                )
            self._syncing = True
            self.selectionModel().select(selection, _Select.ClearAndSelect)
            self._syncing = False
        self._repaint_what_changed()

    def _rows_in_view(self) -> list[Row]:
        first = self.verticalScrollBar().value()
        return self.table.rows[first : first + self.viewport().height() // row_height() + 1]

    def _repaint_what_changed(self) -> None:
        height, first = row_height(), self.verticalScrollBar().value()
        before, self._drawn = self._drawn, {}
        for number in range(first, first + len(self._rows_in_view())):
            self._drawn[number] = self._look_of(number)
            if self._drawn[number] != before.get(number):
                self.viewport().update(0, (number - first) * height, self.width(), height)

    def _is_current(self, number: int) -> bool:
        return number == self.currentIndex().row() and bool(self._selected or self.hasFocus())

    def _look_of(self, number: int) -> Hashable:
        """All that is drawn of a row. A group's bar does not show which of them is struck."""
        row, selected, involved = self.table.rows[number], self._selected, self._involved
        marked = not selected.isdisjoint(row.ids) and selected.issuperset(row.ids)
        look = row.look, row.unfolded, marked, involved.isdisjoint(row.ids)
        if row.kind == "group" and with_chips(row, _room_in(self._spans["hp"][1])):
            chips = row.chips, selected.intersection(row.ids), involved.intersection(row.ids)
            return look, self._is_current(number), chips
        return look, self._is_current(number)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        if dy:
            if not self._syncing:
                self.fit_columns()
            in_view = range(first := self.verticalScrollBar().value(), first + len(self._drawn))
            self._drawn = {n: look for n, look in self._drawn.items() if n in in_view}

    def fit_columns(self) -> None:
        seen = [row for row in self._rows_in_view() if not row.is_heading]
        self.widths.make_room((row.cells, name_indent(row)) for row in seen)
        self.widths.make_room_for(
            max(map(chips_width, seen), default=0), max(map(notes_width, seen), default=0)
        )
        spans = self.widths.spans(self.viewport().width(), self._desk.state.setup.way == "guided")
        if spans != self._spans:
            self._spans = spans
            self.pictures.clear()
            self.viewport().update()
            self.table.narrow = spans["class"][1] < px(60)
            for number, column in enumerate(COLUMNS):
                self.setColumnHidden(number, column.field not in spans)
                if column.field in spans:
                    self.setColumnWidth(number, spans[column.field][1])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def cells_of(self, rect: QRect) -> dict[str, QRect]:
        return {
            field: QRect(left + px(_MARGIN), rect.top(), _room_in(width), rect.height())
            for field, (left, width) in self._spans.items()
        }

    def paintEvent(self, event: QPaintEvent) -> None:
        below = event.rect()
        below.setTop((len(self.table.rows) - self.verticalScrollBar().value()) * row_height())
        if below.isValid():
            with QPainter(self.viewport()) as painter:
                painter.fillRect(below, colour("card"))
        super().paintEvent(event)

    def drawRow(self, painter: QPainter, options: QStyleOptionViewItem, index: Index) -> None:
        number = index.row()

        def paint(own: QPainter, rect: QRect) -> None:
            look = Look(self._selected, self._involved, self._is_current(number))
            paint_row(own, rect, self.table.rows[number], self.cells_of(rect), look)

        rect = QRect(0, options.rect.top(), self.viewport().width(), row_height())
        self.pictures.draw(painter, rect, self._look_of(number), paint)

    def restyle(self) -> None:
        self.widths.forget()
        self.doItemsLayout()

    def note_cut_short(self) -> Row | None:
        """The one selected row, or else that of the one who is up, if its notes do not fit."""
        up = [] if self._desk.selected else self.table.numbers_of(self._desk.up)[-1:]
        rows = [self.table.rows[number] for number in up or self._selected_rows()[:2]]
        if len(rows) != 1 or rows[0].is_heading or not self._spans:
            return None
        cells = self.cells_of(QRect(0, 0, 0, row_height()))
        shown = doing_and_notes(rows[0], cells["doing"].united(cells["notes"]).width())[1]
        return None if shown == rows[0].cells["notes"] else rows[0]

    # Selecting and folding

    def _current_row(self) -> Row | None:
        index = self.currentIndex()
        return self.table.rows[index.row()] if index.isValid() else None

    def _selected_rows(self) -> list[int]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        return sorted({n for span in spans for n in range(span.top(), span.bottom() + 1)})

    def _tell_of_selection(self) -> None:
        if not self._syncing:
            rows = [self.table.rows[number] for number in self._selected_rows()]
            # A heading stands for its whole faction only where no row under it is picked out.
            picked = {row.key[1] for row in rows if not row.is_heading}
            rows = [row for row in rows if not (row.is_heading and row.key[1] in picked)]
            self._desk.select(dict.fromkeys(who for row in rows for who in row.ids))

    def fold(self, row: Row, unfolded: bool) -> None:
        key = row.key if row.is_heading else ("group", row.key[1], row.members[0].sheet.group)
        self.table.fold(key, unfolded)
        self.refresh()
        if row.kind == "member":
            self.setCurrentIndex(
                self.table.index([one.key for one in self.table.rows].index(key), 0)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row = event.key(), self._current_row()
        chord = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            if row and (row.kind in _FOLDING or (row.kind == "member" and key == Qt.Key.Key_Left)):
                self.fold(row, key == Qt.Key.Key_Right)
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down) and not self._desk.selected and not chord:
            rows = [number for number, one in enumerate(self.table.rows) if one.members]
            if rows:
                index = self.table.index(rows[0 if key == Qt.Key.Key_Down else -1], 0)
                self.selectionModel().setCurrentIndex(index, _Select.ClearAndSelect | _Select.Rows)
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace) or is_typing(event):
            self.typed.emit(event)
        else:
            super().keyPressEvent(event)

    def _chip_at(self, event: QMouseEvent, index: Index) -> int:
        row, point = self.table.rows[index.row()], event.position().toPoint()
        placed = (
            chips(row, self.cells_of(self.visualRect(index))["hp"]) if row.kind == "group" else []
        )
        return next((one.id for one, chip in placed if chip.contains(point)), 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        row = self.table.rows[index.row()] if index.isValid() else None
        left = event.button() == Qt.MouseButton.LeftButton
        self._dragging = False
        if row is None or not row.members:
            self._desk.select(())
        elif left and row.kind in _FOLDING and event.position().x() < px(20):
            self.fold(row, not row.unfolded)
        elif who := self._chip_at(event, index):
            adds = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            self.selectionModel().setCurrentIndex(index, _Select.NoUpdate)
            self._desk.select(dict.fromkeys([*(self._desk.selected if adds else ()), who]))
        else:
            self._dragging = left
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag selects rows, but not from a chip, whose click a trembling hand would undo."""
        if self._dragging and event.buttons():
            super().mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if not index.isValid():
            return
        row = self.table.rows[index.row()]
        if row.kind in _FOLDING and event.position().x() < px(20):
            self.fold(row, not row.unfolded)
        elif row.is_heading:
            self.side_clicked.emit(row.side)
        elif COLUMNS[index.column()].editable:
            self.setCurrentIndex(index)
            self.edit(index)
        else:
            self.menu_wanted.emit(event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())

    # Editing in place

    @property
    def editing(self) -> bool:
        return self.state() == QAbstractItemView.State.EditingState

    def edit_name(self) -> None:
        """Begins with the name; Tab goes on to the other cells."""
        first = self._desk.selected[0]
        while not (rows := [n for n in self._selected_rows() if not self.table.rows[n].is_heading]):
            self.fold(next(row for row in reversed(self.table.rows) if first in row.ids), True)
        self.setCurrentIndex(index := self.table.index(rows[0], 0))
        self.edit(index)

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        """A refused edit stays open, with its cause below the table."""
        if hint == _Hint.RevertModelCache:
            self.table.refusal = ""
        self.refused.emit(self.table.refusal)
        if self.table.refusal:
            mark_refused(editor, True)
            return
        index, step = (
            self.currentIndex(),
            {_Hint.EditNextItem: 1, _Hint.EditPreviousItem: -1}.get(hint),
        )
        super().closeEditor(editor, _Hint.NoHint)
        columns = [n for n, c in enumerate(COLUMNS) if c.editable and c.field in self._spans]
        if step and index.column() in columns:
            following = columns[(columns.index(index.column()) + step) % len(columns)]
            self.setCurrentIndex(index := self.table.index(index.row(), following))
            self.edit(index)
        else:
            self.edit_ended.emit()
