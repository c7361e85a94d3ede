"""The referee's board. A click on a token selects, and a drag gives an order or places."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QApplication

from odd_tracker.domain.combatant import Combatant, Order
from odd_tracker.domain.commands import GiveOrder, Place
from odd_tracker.domain.enmity import are_comrades, stance_of
from odd_tracker.domain.state import State
from odd_tracker.model.board import diagram
from odd_tracker.report import words
from odd_tracker.report.board.layout import height_for
from odd_tracker.report.board.shapes import PADDING, TOKEN_HEIGHT, Box, Piece
from odd_tracker.rules.ground.ruler import place_at
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.prompts import handling
from odd_tracker.ui.widgets.board_view import BoardView
from odd_tracker.ui.widgets.theme import px

_INCH = 16  # pixels, beyond the outermost columns


class _Drop(NamedTuple):
    command: GiveOrder | Place
    text: str


def _is_fair_game(state: State, one: Combatant, other: Combatant) -> bool:
    """A drop on a neutral is an order to close; on a friend or an ally, to move there."""
    friends = stance_of(state, one) == stance_of(state, other) == "friendly"
    return not friends and not are_comrades(one, other)


class Board(BoardView):
    menu_wanted = Signal(object)  # at a global point

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._held: tuple[Piece, QPointF] | None = None  # and where it was pressed
        self.ghost: Piece | None = None  # follows a drag, and says what a drop would do

    def minimumSizeHint(self) -> QSize:
        return QSize(px(200), px(height_for(2)))

    def refresh(self) -> None:
        desk = self._desk
        self.setVisible(desk.state.setup.way != "steps")
        if self.isHidden():
            return
        if not self._diagram or self._diagram.state is not desk.state:
            self._diagram = diagram(desk.state, desk.encounter.tables, last=self._diagram)
            self._let_go()  # what was held may be gone
        self.show_diagram(self._diagram, desk.selected, tuple(handling(desk.prompt).involved))

    def tip(self, piece: Piece) -> str:
        state = self._desk.state
        if state.setup.way != "guided":
            how = "Drag onto a foe to close."
        elif state.progress.round:
            how = "Drag onto a foe to close, or along the line to move. With Shift, it is placed."
        else:
            how = "Drag along the line to place, or onto a foe to close."
        return f"{super().tip(piece)}\n{how}"

    def _drop(self, held: Piece, event: QMouseEvent) -> _Drop | None:
        state, point, who = self._desk.state, event.position(), held.token.who
        if not 0 <= point.y() <= self.height():
            return None
        figures = [state.combatants[one] for one in who]
        ruling = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        onto = self.piece_at(point)
        if onto and onto.token.who == who:
            return None
        takes_orders = any(one.present for one in figures)
        if onto and takes_orders and not ruling:
            others = [state.combatants[one] for one in onto.token.who]
            if foes := tuple(one.id for one in others if _is_fair_game(state, figures[0], one)):
                return _Drop(GiveOrder(who, Order("close", foes)), f"close on {onto.name}")
        if not self.plan.stops:
            return None
        place = place_at(point.x() / self.zoom, self.plan.stops, _INCH)
        if all(one.status.position == place for one in figures):
            return None
        there = words.distance(state, place)
        if ruling or not state.progress.round:
            return _Drop(Place(who, place), f"place at {there}")
        if not takes_orders:
            return None
        order = Order("withdraw" if any(one.pairs for one in figures) else "move", to=place)
        return _Drop(GiveOrder(who, order), f"{order.kind} to {there}")

    def _show_ghost(self, ghost: Piece | None) -> None:
        for piece in filter(None, (self.ghost, ghost)):
            self.update(self.area_of(piece))
        self.ghost = ghost

    def _let_go(self) -> None:
        self._held = None
        self._show_ghost(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._let_go()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if piece := self.piece_at(event.position()):
            self._held = (piece, event.position())
        else:
            self._desk.select(())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._held:
            return
        (piece, pressed), point = self._held, event.position()
        if self.ghost or (point - pressed).manhattanLength() >= QApplication.startDragDistance():
            drop = self._drop(piece, event)
            text = f"{piece.name}: {drop.text}" if drop else piece.name
            width = self.painter.measure(text) + 2 * PADDING
            self._show_ghost(Piece(self._clear_spot(point, width), piece.token, text, ""))

    def _clear_spot(self, point: QPointF, width: float) -> Box:
        """The nearest to the pointer, above or below it, where a label hides no token."""
        x, y, zoom = point.x() / self.zoom, point.y() / self.zoom, self.zoom
        left = max(4, min(x - width / 2, self.width() / zoom - width - 4))
        taken = [one.box for one in self.plan.pieces]
        taken = [box for box in taken if box.left < left + width and left < box.right]
        lowest = max(0, int(self.height() / zoom) - TOKEN_HEIGHT)

        def drawbacks(top: int) -> tuple[int, bool, float]:
            hidden = sum(box.top < top + TOKEN_HEIGHT and top < box.bottom for box in taken)
            under_the_pointer = top - TOKEN_HEIGHT < y < top + TOKEN_HEIGHT
            return hidden, under_the_pointer, abs(top - y + 1.6 * TOKEN_HEIGHT)

        return Box(left, min(range(lowest + 1), key=drawbacks), width, TOKEN_HEIGHT)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Selecting waits for this, since it can bring other melees into view."""
        held, dragged, desk = self._held, self.ghost, self._desk
        self._let_go()
        if held and not dragged:
            adds = event.modifiers() & Qt.KeyboardModifier.ControlModifier
            desk.select(dict.fromkeys([*(desk.selected if adds else ()), *held[0].token.who]))
        elif held and (drop := self._drop(held[0], event)):
            desk.try_run(drop.command)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if piece := self.piece_at(QPointF(event.pos())):
            if not set(piece.token.who) <= set(self._desk.selected):
                self._desk.select(piece.token.who)
            self.menu_wanted.emit(event.globalPos())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.ghost:
            self.draw([self.ghost])
