import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from odd_tracker.ui.fight.panels.order_line import OrderLine


@pytest.fixture
def room(referee):
    return referee.example("guardroom")


def line(referee):
    return next((one for one in referee.window.findChildren(OrderLine) if one.isVisible()), None)


def test_space_opens_it_and_esc_closes_it(room):
    state = room.state
    assert line(room.type(" aldous holds")).entry.text() == "aldous holds"
    assert line(room.press("Esc")) is None
    assert (room.state, QApplication.focusWidget()) == (state, room.window.now.box)


def test_it_shows_the_reading_and_the_key_and_is_one_undo_step(room):
    state, shown = room.state, line(room.type(" aldous holds"))
    assert "Aldous" in shown.preview.text()
    assert shown.key.text().endswith(": its key is K")
    assert line(room.enter()) is None
    assert room.named("Aldous").status.order.kind == "hold"
    assert room.message.startswith("Aldous is to hold")
    assert room.press("Ctrl+Z").state == state


def test_a_check_that_is_called_for_is_not_said_to_change_nothing(room):
    room.enter(" goblins morale")
    assert room.state.calls
    assert "changes nothing" not in room.message


def test_tab_completes(room):
    assert line(room.type(" finn").press("Tab")).entry.text() == "Finnigan "


def test_a_refusal_keeps_the_text(room):
    state, shown = room.state, line(room.enter(" zorblax holds"))
    assert (shown.entry.text(), room.state) == ("zorblax holds", state)
    assert shown.entry.property("refused")
    assert shown.preview.text()


def test_a_click_on_a_row_says_whom_it_is_for_and_keeps_the_text(room):
    table = room.type(" holds").window.table.view
    row = [row.cells["name"] for row in table.table.rows].index("Aldous")
    place = table.visualRect(table.table.index(row, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=place)
    room.settle()
    assert line(room).title.text() == "Order for Aldous"
    assert room.enter().named("Aldous").status.order.kind == "hold"


def test_space_still_presses_a_button_parts_dice_and_ticks_a_list(room):
    assert room.press("Tab", " ").state.progress.round == 1
    assert room.type("5 2").box == "5 2"
    assert line(room.press("Esc").select("Aldous").press("c", " ")) is None
    assert room.window.picker.ticked


def test_a_count_and_a_monster_go_on_to_quick_add(room):
    before = len(room.state.combatants)
    assert len(room.enter("6 orcs spear").state.combatants) == before + 6


def test_the_reader_is_not_imported_at_the_start():
    program = (
        "import sys, odd_tracker.ui.shell.main_window;"
        "sys.exit('odd_tracker.model.orders' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_name_that_fits_two_is_asked_about(room):
    room.press("Ctrl+K").enter("Aldric F1 sword party").press("Esc")
    state, shown = room.state, line(room.enter(" ald holds"))
    assert (room.state, shown.entry.text()) == (state, "ald holds")
    assert [shown.offers.item(row).text() for row in (0, 1)] == ["Aldous", "Aldric"]
    assert room.press("Down", "Down").enter().named("Aldric").status.order.kind == "hold"
    assert room.named("Aldous").status.order is None


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("3d6", "3d6"),
        ("d100", "1d100"),
        ("d6", "1d6"),
        ("2 in 6", "1d6"),
        ("d7+2", "1d7+2"),
        ("2d7", "2d7"),
        ("d30", "1d30"),
    ],
)
@pytest.mark.parametrize("selected", [(), ("Aldous",)])
def test_a_free_roll_in_the_dice_box_is_rolled_and_told(room, text, dice, selected):
    fact = room.select(*selected).enter(text).encounter.actions[-1][0].fact
    assert str(fact.trial.dice) == dice
    assert str(fact.total) in room.message
    assert line(room) is None


def test_d_still_changes_a_weapon(room):
    assert room.select("Aldous").enter("ddagger").named("Aldous").weapons[0].name == "dagger"


@pytest.mark.parametrize(("text", "cause"), [("1001d6", "1,000 dice"), ("3d0", "written like")])
def test_bad_dice_stay_in_the_line(room, text, cause):
    state, shown = room.state, line(room.enter(text))
    assert cause in shown.preview.text()
    assert (room.state, shown.entry.text()) == (state, text)


def triggered(referee, key):
    """The list to which that action adds its key, in place of what it does."""
    action, runs = referee.window.commands[key], []
    action.triggered.disconnect()
    action.triggered.connect(lambda: runs.append(key))
    return runs


@pytest.mark.parametrize("selected", [(), ("Down",)])
@pytest.mark.parametrize(
    ("typed", "key"), [("forecast", "forecast"), ("print", "print"), ("House rules", "house_rules")]
)
def test_an_action_of_the_menus_is_run_by_its_name(room, typed, key, selected):
    runs, state = triggered(room, key), room.state
    shown = line(room.press(*selected).type(f" {typed}"))
    assert shown.key.text().endswith(room.window.commands[key].data())
    assert line(room.enter()) is None and runs == [key] and room.state == state


def test_half_a_name_is_offered_but_not_run(room):
    runs = triggered(room, "forecast")
    assert line(room.enter(" forec")).offers.item(0).text().startswith("Forecast") and not runs
    assert line(room.press("Tab").enter()) is None and runs


def test_an_order_comes_before_an_action_of_the_same_name(room):
    runs = triggered(room, "close")
    room.press("Down").enter(" close")
    assert room.named("Finnigan").status.order.kind == "close" and not runs
