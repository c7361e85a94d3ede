import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from odd_tracker.domain import commands as c
from odd_tracker.domain.combatant import Order
from odd_tracker.domain.record import replace
from tests.report.board import scenes

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def room(referee):
    return referee.example("guardroom")


def show(referee, encounter):
    referee.desk.open(referee.desk.workspace.adopt(encounter))
    referee.settle()
    return referee


def at(referee, name):
    box = next(piece.box for piece in referee.window.board.plan.pieces if piece.name == name)
    return QPoint(round(box.left + box.width / 2), round(box.top + box.height / 2))


def drag(referee, name, to, keys=PLAIN):
    """Returns what the dragged token said before the drop."""
    board = referee.window.board
    QTest.mousePress(board, LEFT, keys, at(referee, name))
    QTest.mouseMove(board, to)
    said = board.ghost.name
    QTest.mouseRelease(board, LEFT, keys, to)
    referee.settle()
    return said


def test_a_click_selects_and_ctrl_adds(room):
    board = room.window.board
    QTest.mouseClick(board, LEFT, PLAIN, at(room, "Hirelings ×2"))
    QTest.mouseClick(board, LEFT, Qt.KeyboardModifier.ControlModifier, at(room, "Ogre"))
    assert [one.name for one in room.desk.chosen] == ["Hireling 1", "Hireling 2", "Ogre"]
    QTest.mouseClick(board, LEFT, PLAIN, QPoint(5, 5))
    assert room.desk.selected == ()
    assert room.window.now.box.hasFocus()


def test_in_the_prep_a_drag_places_at_a_column_between_two_or_beyond_the_last(room):
    assert drag(room, "Corvin", at(room, "Ilse")) == "Corvin: place at −10′"
    assert room.named("Corvin").status.position == -1
    stops = room.window.board.plan.stops
    (left, _), (right, _) = stops[3:5]  # from the party's front at 0 to the foes' at 6
    drag(room, "Ogre", QPoint(round((left + right) / 2), 40))
    assert room.named("Ogre").status.position == 3
    drag(room, "Ilse", QPoint(round(room.window.board.plan.stops[0][0]) - 32, 40))
    assert room.named("Ilse").status.position == -3


def test_in_the_fight_a_drag_orders_and_with_shift_it_places(room):
    room.enter()
    assert drag(room, "Finnigan", at(room, "Ogre")) == "Finnigan: close on Ogre"
    assert room.named("Finnigan").status.order == Order("close", (room.named("Ogre").id,))
    assert drag(room, "Aldous", at(room, "Corvin")) == "Aldous: move to −20′"
    aldous = room.named("Aldous").status
    assert (aldous.order, aldous.position) == (Order("move", to=-2), 0)
    drag(room, "Ilse", at(room, "Gak"), Qt.KeyboardModifier.ShiftModifier)
    assert room.named("Ilse").status.position == 6


def test_the_slain_take_no_order_from_a_drag_but_can_be_placed(room):
    room.enter()
    room.run(c.SetFate((room.named("Ilse").id,), "slain"))
    before = room.encounter.cursor
    for name in ("Corvin", "Ogre"):
        assert drag(room, "Ilse", at(room, name)) == "Ilse"
    assert room.encounter.cursor == before
    drag(room, "Ilse", at(room, "Corvin"), Qt.KeyboardModifier.ShiftModifier)
    assert room.named("Ilse").status.position == -2


def test_one_who_is_dragged_out_of_a_melee_withdraws(referee):
    show(referee, scenes.duel())
    assert "withdraw to" in drag(referee, "Finnigan", QPoint(300, 40))
    assert referee.named("Finnigan").status.order.kind == "withdraw"


def test_a_drop_on_an_ally_is_a_move_and_on_a_neutral_an_order_to_close(referee):
    assert drag(show(referee, scenes.rout()), "Brand", at(referee, "Dwarf 1")).endswith("to 30′")
    show(referee, scenes.busy_door())
    assert drag(referee, "Ilse", at(referee, "Hobgoblins ×4")) == "Ilse: close on Hobgoblins ×4"


def test_a_drop_off_the_board_or_after_the_fight_has_changed_does_nothing(room):
    board, before = room.window.board, room.encounter.cursor
    drag(room, "Ilse", QPoint(20, -50))
    QTest.mousePress(board, LEFT, PLAIN, at(room, "Ogre"))
    QTest.mouseMove(board, QPoint(20, 40))
    room.run(c.Dismiss((room.named("Ogre").id,)))
    QTest.mouseRelease(board, LEFT, PLAIN, QPoint(20, 40))
    assert room.encounter.cursor == before + 1


def test_a_name_stays_text_in_the_tooltip_and_the_description(room):
    room.run(c.Edit((room.named("Ogre").id,), {"name": "<b>Bo</b> & co"}))
    board, point = room.window.board, at(room, "<b>Bo</b> & co")
    QApplication.sendEvent(board, QHelpEvent(QHelpEvent.Type.ToolTip, point, point))
    assert "&lt;b&gt;Bo&lt;/b&gt; &amp; co" in board.toolTip()
    assert "60′ from the nearest enemy" in board.toolTip()
    assert "<b>Bo</b> & co" in board.accessibleDescription()


def test_what_is_repainted_key_by_key_is_the_whole_board(referee):
    show(referee, scenes.door())
    board = referee.window.board
    for _ in range(12):
        referee.enter()
        screen = board.screen().grabWindow(referee.window.winId()).toImage()
        place = board.rect().translated(board.mapTo(referee.window, QPoint()))
        inside = board.rect().adjusted(8, 2, -8, -2)
        fresh = board.grab().toImage().convertToFormat(screen.format())
        assert screen.copy(place).copy(inside) == fresh.copy(inside)


def test_both_sides_of_the_guardroom_show_above_the_board(room):
    room.window.resize(1366, 728)
    room.enter().settle()
    assert room.window.table.view.verticalScrollBar().maximum() == 0
    assert room.window.board.plan.rows == 4


def test_f4_gives_the_board_the_room_until_the_table_is_needed(room):
    splitter = room.window.board_splitter
    usual = splitter.sizes()
    assert room.press("F4").window.board.height() > sum(usual) - 10
    assert room.press("F4") and splitter.sizes() == usual
    room.press("F4").select("Ogre").press("F2")
    assert splitter.sizes() == usual and room.window.table.view.editing


def test_the_splitter_is_remembered(room):
    splitter = room.window.board_splitter
    splitter.moveSplitter(200, 1)
    height = room.window.board.height()
    assert room.enter().window.board.height() == height
    assert room.start().window.board.height() == height


def test_with_steps_only_the_table_has_all_the_room(room):
    room.press("F4").run(c.ChangeSetup(replace(room.state.setup, way="steps")))
    assert not room.window.board.isVisible()
    assert room.window.table.height() == room.window.board_splitter.height()
    assert "no board" in room.press("F4").message
