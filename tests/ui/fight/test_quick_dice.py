import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from odd_tracker.domain.commands import CallCheck, ChangeRules
from odd_tracker.domain.record import replace


@pytest.fixture
def odo(referee):
    """The cleric's first blow of four, which needs 9 against the spearman's 4 hit points."""
    referee.example("one-against-three").window.commands["quick_dice"].trigger()
    referee.enter().type("61").enter().enter().enter().type("22").count()
    assert referee.headline.startswith("Brother Odo strikes")
    return referee


def last_blow(referee):
    blow = referee.encounter.actions[-1][0].fact
    return blow.roll.natural, blow.harm and blow.harm.amount


def test_a_miss_is_one_key_and_a_hit_two_or_three(odo):
    assert (last_blow(odo.type("8")), odo.count()) == ((8, None), 1)
    assert odo.message.startswith("Took 8 for Brother Odo (miss). Backspace takes it back.")
    assert (last_blow(odo.type("91")), odo.count()) == ((9, 1), 2)
    assert (last_blow(odo.type("112")), odo.count()) == ((11, 2), 3)
    assert odo.message.startswith("Took 11 2 for Brother Odo (hit: 1 of 4 left).")


def test_a_hit_waits_for_its_damage_and_enter_rolls_it(odo):
    state = odo.state
    assert (odo.type("9").box, odo.state) == ("9 ", state)
    assert odo.window.now.foresight.text() == "hit: and the damage?"
    assert not odo.enter().encounter.actions[-1][0].fact.damage_roll.typed


def test_backspace_takes_back_one_roll_and_never_anything_else(odo):
    state = odo.type("3").state
    assert odo.type("94").press("Backspace").state == state
    assert odo.message.startswith("Took back 9 4.")
    assert odo.press("Backspace").state == state
    assert odo.type("9").press("Backspace").box == ""
    state = odo.type("3").select("Spearman").enter("-1").state
    assert odo.press("Backspace").state == state
    assert "Backspace" not in odo.message


def test_backspace_works_after_a_click_in_the_table(odo):
    state = odo.state
    odo.type("3").window.table.view.setFocus()
    assert odo.press("Backspace").state == state


def test_morale_is_one_digit(odo):
    odo.run(CallCheck("morale", (odo.named("Spearman").id,)))
    assert odo.type("9").encounter.actions[-1][0].fact.roll.natural == 9


def test_a_held_backspace_stops_at_the_empty_box(odo):
    state = odo.type("3").state
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Backspace, Qt.KeyboardModifier(0), "", True)
    QApplication.sendEvent(odo.window.now.box, held)
    assert odo.state == state


def test_an_impossible_digit_is_refused_and_the_next_takes_its_place(odo):
    state = odo.state
    assert odo.type("97").message == "7 cannot be rolled on 1d6: it gives 1 to 6."
    assert (odo.state, odo.box, odo.window.now.foresight.text()) == (state, "9 7", "")
    assert last_blow(odo.type("2")) == (9, 2)
    assert odo.type("1").window.now.foresight.text() == "another digit"
    assert odo.type("3").message.startswith("13 cannot be rolled on 2d6")
    assert last_blow(odo.type("4")) == (4, None)


def test_on_a_d20_only_1_and_2_wait(odo):
    odo.run(ChangeRules(replace(odo.state.options, attack="d20"), ()))
    odo.until(lambda: odo.headline.startswith("Brother Odo strikes"), lambda: odo.type("3"))
    state = odo.state
    assert odo.type("2").state == state
    assert odo.window.now.foresight.text() == "another digit, or Enter"
    assert last_blow(odo.type("01")) == (20, 1)
    assert last_blow(odo.enter("1")) == (1, None)


def test_it_all_works_on_a_number_pad(odo):
    state = odo.state
    assert last_blow(odo.pad("92")) == (9, 2)
    assert odo.pad("*").state == state
    odo.select("Spearman").pad("-3\n+1\n")
    assert odo.named("Spearman").status.hp == 2


def test_the_setting_is_remembered_and_can_be_turned_off(odo):
    assert last_blow(odo.start().type("3")) == (3, None)
    odo.window.commands["quick_dice"].trigger()
    assert odo.type("3").box == "3"
