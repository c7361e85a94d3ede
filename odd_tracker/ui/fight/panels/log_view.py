"""A view of any journal, in which a line can be picked for Why or Overrule."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit

from odd_tracker.domain.text import left_to_right
from odd_tracker.report import words
from odd_tracker.report.keyboard import own_keys
from odd_tracker.report.log.phrases import LogLine
from odd_tracker.ui.desk import BaseDesk
from odd_tracker.ui.widgets.parts import draw_box, is_typing, own_viewport
from odd_tracker.ui.widgets.theme import colour, font, px

# Only the newest entries are laid out at first, so that a long fight opens as fast as a short one.
_FIRST_ENTRIES = 80
_MOST_ENTRIES = 300  # at a time, however many one action has
_MOST_ACTIONS = 600
_NEW_LINE = "\u2028"
# The spaces that hold "needed 7" and "3 of 4 left" together.
_BOUND = re.compile(r"(?<=[a-z]) (?=[\d+−])|(?<=\d) (?=of |left|damage)")
_PICKED = own_keys(
    "A line of the log: ? explains it, O corrects a hit, Ctrl+G goes back. Or right-click it."
)
_STYLES = {
    "round": (14, True, "text"),
    "step": (11, True, "accent"),
    "line": (13, False, "text"),
    "tally": (12, True, "text"),
    "detail": (11, False, "muted"),
    "ruling": (11, True, "warning"),
}
_SPACE_ABOVE = {"round": 12, "step": 7, "line": 3, "tally": 5}
_RETURNING = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)
_Move = QTextCursor.MoveOperation

S = TypeVar("S")  # a state
E = TypeVar("E")  # an entry
Heading = tuple[str, str]  # a large one such as the round, and a small one such as the step


@cache
def _format(style: str) -> QTextCharFormat:
    size, bold, role = _STYLES[style]
    made = QTextCharFormat()
    made.setFont(font(size, bold))
    made.setForeground(colour(role))
    return made


@cache
def _block_format(style: str) -> QTextBlockFormat:
    made = QTextBlockFormat()
    made.setTopMargin(px(_SPACE_ABOVE[style]))
    return made


def _write_block(cursor: QTextCursor, entry: int, *runs: tuple[str, str]) -> None:
    """A heading belongs to no entry, and has -1."""
    if cursor.position():
        cursor.insertBlock(_block_format(runs[0][1]))
    cursor.block().setUserState(entry)
    for text, style in runs:
        if text:
            cursor.insertText(left_to_right(text).replace("\n", _NEW_LINE), _format(style))


class _Shown(NamedTuple):
    action: tuple[Any, ...]
    start: int  # in the document
    first_entry: int  # in the journal
    heading: Heading  # under which it began


class BaseLogView(QTextEdit, Generic[S, E]):
    """It reads only the actions that it shows."""

    hint = _PICKED
    typed = Signal(QKeyEvent)
    menu_wanted = Signal(object)
    why_wanted = Signal()

    def __init__(self, desk: BaseDesk) -> None:
        super().__init__()
        self._desk = desk
        self._shown: list[_Shown] = []
        self._first = 0  # the first action that is shown
        self._first_entry = 0  # the number of its first entry
        self._top = 0  # and of the first that is written
        self._heading = ("", "")
        self._state: S | None = None  # after the last that is shown
        self._writing, self._at_end = False, True
        self._marked = QRect()  # in the document, as last painted
        own_viewport(self)
        self.document().documentLayout().setPaintDevice(self.viewport())  # it had the old one
        self.setObjectName("log")
        self.setAccessibleName("Log")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.setPlaceholderText("Every roll and ruling will be here.")
        self.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._keep_to_the_end)
        self.cursorPositionChanged.connect(self._move_mark)
        desk.opened.connect(self.forget)

    def _walk(self, state: S, entries: Iterable[E]) -> Iterable[tuple[E, S]]:
        raise NotImplementedError

    def _lines(self, entry: E, state: S) -> Sequence[LogLine]:
        raise NotImplementedError

    def _heading_of(self, entry: E, state: S, last: Heading) -> Heading:
        raise NotImplementedError

    def _entries_before(self, action: int) -> int:
        raise NotImplementedError

    def _tally(self, action: tuple[E, ...], state: S) -> str:
        return ""

    def forget(self) -> None:
        self._shown = []
        _format.cache_clear()
        _block_format.cache_clear()

    def refresh(self) -> None:
        journal = self._desk.journal
        count = journal.cursor - self._first
        kept = max(0, min(len(self._shown), count))
        while kept and self._shown[kept - 1].action is not journal.action(self._first + kept - 1):
            kept -= 1
        if kept == len(self._shown) == count and kept:
            return
        if kept < len(self._shown) and self._shown[kept].first_entry <= self._top:
            kept = 0  # none of those that are kept has been written
        new = sum(map(len, journal.between(self._first + kept, journal.cursor))) if kept else 0
        if not kept or count > _MOST_ACTIONS or new > _MOST_ENTRIES:
            kept, self._first = 0, self._going_back(journal.cursor, _FIRST_ENTRIES)
            self._first_entry = self._entries_before(self._first)
            entries = sum(map(len, journal.between(self._first, journal.cursor)))
            self._top = self._first_entry + max(0, entries - _MOST_ENTRIES)
        self._at_end = True
        self._write(kept)
        self._keep_to_the_end()

    def _going_back(self, first: int, entries: int) -> int:
        while first and entries > 0:
            first -= 1
            entries -= len(self._desk.journal.action(first))
        return first

    def _keep_to_the_end(self) -> None:
        """The text is laid out bit by bit, so its end moves for a while after it is written."""
        if self._at_end:
            self._scroll_to(self.verticalScrollBar().maximum())

    def _scrolled(self, value: int) -> None:
        if not self._writing:
            self._at_end = value == self.verticalScrollBar().maximum()
            if not value and not self._at_end:
                self._show_earlier()

    def _scroll_to(self, value: int) -> None:
        self._writing = True
        self.verticalScrollBar().setValue(value)
        self._writing = False

    def _write(self, kept: int) -> None:
        """Keeps that many of the actions shown, and writes the rest anew."""
        self._writing = True
        cursor, following = QTextCursor(self.document()), self._first + kept
        cursor.beginEditBlock()
        if kept < len(self._shown) or not kept:
            cursor.setPosition(self._shown[kept].start if kept else 0)
            cursor.movePosition(_Move.End, QTextCursor.MoveMode.KeepAnchor)
            number = cursor.document().findBlock(cursor.selectionStart()).userState()
            cursor.removeSelectedText()
            cursor.block().setUserState(number if kept else -1)
            self._heading = self._shown[kept].heading if kept else ("", "")
            self._state = self._desk.journal.state_at(following)
            del self._shown[kept:]
        cursor.movePosition(_Move.End)
        last = self._shown[-1] if kept else None
        index = last.first_entry + len(last.action) if last else self._first_entry
        state = self._state
        assert state
        journal = self._desk.journal
        for action in journal.between(following, journal.cursor):
            self._shown.append(_Shown(action, cursor.position(), index, self._heading))
            for entry, after in self._walk(state, action):
                if index >= self._top:
                    self._write_entry(cursor, entry, after, index)
                state, index = after, index + 1
            if index > self._top and (summed := self._tally(action, state)):
                _write_block(cursor, -1, (summed, "tally"))
        self._state = state
        cursor.endEditBlock()
        self._writing = False
        self._move_mark()

    def _write_entry(self, cursor: QTextCursor, entry: E, state: S, index: int) -> None:
        if not (told := self._lines(entry, state)):
            return
        large, small = heading = self._heading_of(entry, state, self._heading)
        if large != self._heading[0]:
            _write_block(cursor, -1, (large, "round"))
        if small and heading != self._heading:
            _write_block(cursor, -1, (small, "step"))
        self._heading = heading
        for line in told:
            mark = words.dotted("Ruling" * line.ruling, "Referee only" * line.secret)
            detail = f"{' · ' * bool(mark and line.detail)}{line.detail}"
            detail = _BOUND.sub("\u00a0", detail)
            under = _NEW_LINE * bool(mark or detail)
            _write_block(
                cursor, index, (line.text + under, "line"), (mark, "ruling"), (detail, "detail")
            )

    def _show_earlier(self) -> None:
        if not (self._first or self._top > self._first_entry):
            return
        self._at_end = False
        picked, top, was = self.picked, self._top, self._first
        self._first = self._going_back(was, _MOST_ENTRIES - (top - self._first_entry))
        self._first_entry -= sum(map(len, self._desk.journal.between(self._first, was)))
        self._top = max(self._first_entry, top - 2 * _MOST_ENTRIES)
        self._write(0)
        if picked is not None:
            self.setTextCursor(QTextCursor(self._block_of(picked)))
        self._scroll_to(max(1, round(self._rect_of(self._block_of(top)).top())))

    def _block_of(self, entry: int) -> QTextBlock:
        block = self.document().firstBlock()
        while block.userState() < entry and block.next().isValid():
            block = block.next()
        return block

    # The picked line

    @property
    def picked(self) -> int | None:
        """The entry of the line that the referee is on, while the log has the focus."""
        number = self.textCursor().block().userState()
        return number if number >= 0 and self.window().focusWidget() is self else None

    def entry(self, index: int) -> tuple[int, E, S]:
        """How many actions lead up to and include that entry, the entry, and the state after it."""
        place = max(n for n, shown in enumerate(self._shown) if shown.first_entry <= index)
        shown, before = self._shown[place], self._desk.journal.state_at(self._first + place)
        *_, (entry, state) = self._walk(before, shown.action[: index - shown.first_entry + 1])
        return self._first + place + 1, entry, state

    def _rect_of(self, block: QTextBlock) -> QRectF:
        return self.document().documentLayout().blockBoundingRect(block)

    def _mark(self) -> QRect:
        """Round the picked line, or else what the last action wrote, to be read aloud."""
        document = self.document()
        first = last = self.textCursor().block()
        if self.picked is None and self._shown:
            first, last = document.findBlock(self._shown[-1].start + 1), document.lastBlock()
            while first.isValid() and first.userState() < 0:
                first = first.next()
        if not (self._shown and first.isValid()):
            return QRect()
        rect = self._rect_of(first).united(self._rect_of(last)).toRect()
        return QRect(0, rect.top() - 1, self.viewport().width(), rect.height() + 3)

    def _move_mark(self) -> None:
        """The other lines are only scrolled, which is far quicker than painting them."""
        if not self._writing:
            for rect in (self._marked, self._mark()):
                self.viewport().update(rect.translated(0, -self.verticalScrollBar().value()))

    def paintEvent(self, event: QPaintEvent) -> None:
        picked, self._marked = self.picked is not None, self._mark()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), colour("card"))
            if self._marked.isValid():
                rect = self._marked.translated(0, -self.verticalScrollBar().value())
                draw_box(painter, rect, "selected" if picked else "now", "party" * picked, 4)
        super().paintEvent(event)

    def _step(self, forward: bool) -> None:
        block = self.textCursor().block()
        while (block := block.next() if forward else block.previous()).isValid():
            if block.userState() >= 0:
                self.setTextCursor(QTextCursor(block))
                return
        if not forward:
            self._show_earlier()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        reason = Qt.FocusReason
        if event.reason() in (
            reason.TabFocusReason,
            reason.BacktabFocusReason,
            reason.ShortcutFocusReason,
        ):
            self.setTextCursor(QTextCursor(self.document().lastBlock()))
            if self.textCursor().block().userState() < 0:
                self._step(forward=False)
        if self._shown and event.reason() not in _RETURNING:
            self._desk.say(self.hint)
        self._move_mark()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in _RETURNING:
            self._desk.say("")
        self._move_mark()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(event.key() == Qt.Key.Key_Down)
        elif event.key() == Qt.Key.Key_Escape or is_typing(event):
            self.typed.emit(event)
        else:
            super().keyPressEvent(event)
            if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
                self.setTextCursor(self.cursorForPosition(self.viewport().rect().center()))
                if self.picked is None:
                    self._step(forward=True)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.why_wanted.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.setFocus()
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.setTextCursor(self.cursorForPosition(event.pos()))
        self.menu_wanted.emit(event.globalPos())
