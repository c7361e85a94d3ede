import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


@pytest.fixture
def odo(referee):
    """By mouse alone, to the cleric's first blow of four."""
    referee.example("one-against-three").click("Start the fight", "Dice…", "6", "1", "Move first")
    referee.until(lambda: referee.headline.startswith("Spearman"), lambda: default(referee))
    referee.click("Dice…", "2", "Dice…", "2")
    assert referee.headline.startswith("Brother Odo strikes")
    return referee


def default(referee):
    referee.click(referee.window.now.card.buttons[0][1])


def test_real_dice_are_clicked_in_with_no_key(odo):
    odo.click("Dice…", "9", "3")
    assert "Party 6, foes 1." in odo.log
    assert odo.named("Spearman").status.hp == 1
    odo.click("Dice…", "9", "Roll")
    blow = odo.encounter.actions[-1][0].fact
    assert (blow.roll.typed, blow.damage_roll.typed, odo.keys) == (True, False, 0)


def test_only_what_the_dice_can_show_is_offered_and_taken(odo):
    state, picker = odo.click("Dice…").state, odo.window.picker
    assert [key.text for key in picker.choices] == [str(total) for total in range(2, 13)]
    for text in ("1", "13"):
        odo.press("Ctrl+A").enter(text)
        assert f"{text} cannot be rolled on 2d6" in picker.message.text()
        assert (odo.state, picker.filter.text()) == (state, text)


def test_wounds_and_healing_are_clicked_in(referee):
    referee.example("guardroom").select("Ogre").click("Wound…", "−12", "Wound…", "+2")
    assert (referee.named("Ogre").status.hp, referee.keys) == (9, 0)
    assert referee.click("Wound…").enter("4").named("Ogre").status.hp == 5


def test_a_list_closes_when_the_fight_moves_on_or_on_cancel(referee):
    picker = referee.example("guardroom").window.picker
    assert referee.press("c") and picker.isVisible()
    assert referee.click("Start the fight") and not picker.isVisible()
    referee.press("c")
    QTest.mouseClick(picker.cancel, Qt.MouseButton.LeftButton)
    assert not picker.isVisible()


def test_a_double_click_takes_one_of_a_list_to_tick(referee):
    choices = referee.example("guardroom").select("Aldous").press("c").window.picker.list
    referee.click("Gak")
    place = choices.visualItemRect(choices.currentItem()).center()
    QTest.mouseDClick(choices.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert "Aldous is to close on Gak." in referee.log


def test_a_picked_log_line_says_what_can_be_done_with_it(odo):
    reason = odo.message
    assert "O corrects a hit" in odo.press("Ctrl+L").message
    assert odo.press("Esc").message == reason


def test_a_drag_selects_rows(referee):
    view = referee.example("guardroom").window.table.view
    first, third = (view.visualRect(view.table.index(row, 0)).center() for row in (1, 3))
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseMove(view.viewport(), third)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=third)
    assert [one.name for one in referee.desk.chosen] == ["Finnigan", "Aldous", "Sister Wren"]


@pytest.mark.parametrize(("key", "question"), [("c", "Who closes?"), ("x", "Who casts what?")])
def test_an_order_is_not_for_the_row_that_has_just_fallen(referee, key, question):
    referee.example("guardroom").select("Gak").enter("-9").press(key)
    assert referee.message.startswith("Gak is slain, and can do nothing.")
    assert not referee.window.picker.isVisible()
    assert referee.press(key).window.picker.title.text() == question


def test_the_bestiary_begins_at_a_and_has_numbers_to_pick(referee):
    bestiary = referee.example("guardroom").press("Ctrl+B").dialog
    bestiary.count.setCurrentIndex(bestiary.count.findText("6"))
    QTest.mouseClick(bestiary.main, Qt.MouseButton.LeftButton)
    assert "6 acolytes join the foes." in referee.log


def test_a_horde_does_not_push_the_dragon_down_the_list(referee):
    referee.start().press("Ctrl+N", "Ctrl+K").enter("200 orcs", "red dragon").press("Esc")
    names = [choice.text for choice in referee.click("Wound…").window.picker.choices]
    assert (names[:3], len(names)) == (["Orcs ×200", "Red dragon", "Orc 1"], 202)
