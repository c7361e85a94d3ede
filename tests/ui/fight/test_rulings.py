import pytest

from odd_tracker.domain.commands import Note


@pytest.fixture
def blows(referee):
    """The spear is about to strike the cleric, needing 10."""
    referee.example("one-against-three").enter().enter("6 1").enter().enter().enter()
    assert (referee.headline, referee.needs) == ("Spearman strikes first at Brother Odo", "10+")
    return referee


def test_why_shows_the_rule_the_cell_and_the_modifiers(blows):
    blows.press("o").enter("+2").press("?")
    page = blows.dialog.page.toPlainText()
    assert all(part in page for part in ("spear", "chain and shield", "10", "+2", "[core]"))


def test_a_modifier_is_overruled_for_one_roll(blows):
    blows.press("o").enter("+2")
    assert blows.needs == "8+"
    blows.enter("8 1")
    assert blows.named("Brother Odo").status.hp == 17
    assert "Ruling" in blows.log
    assert blows.needs == "7+"


def test_the_first_blow_is_swapped_without_editing_a_weapon(blows):
    blows.press("o").fill(first="Brother Odo", modifier="").press("Enter").enter("2")
    assert blows.headline == "Brother Odo strikes first at Spearman"
    assert "Brother Odo has the first blow against Spearman." in blows.log


def test_a_result_is_overruled(blows):
    blows.press("o").fill(damage="9").press("Enter")
    assert blows.named("Brother Odo").status.hp == 9


def test_a_range_is_overruled(referee):
    referee.example("doorway").enter().enter("5 2").press("w").enter()
    referee.press("o").fill(band="close", modifier="").press("Enter")
    assert referee.needs == "11+"


def test_a_hit_found_wrong_three_blows_late_moves_and_the_blows_since_stand(blows):
    blows.enter("2", "2", "9 3", "2", "2").press("t").enter("sw").enter("10 2")
    blows.press("Ctrl+L", *["Up"] * 4, "?")
    assert "Brother Odo" in blows.dialog.page.toPlainText()
    blows.press("Esc", "o").fill(target="Flail man (4 hp)", damage="3").press("Enter")
    left = [blows.named(name).status.hp for name in ("Spearman", "Swordsman", "Flail man")]
    assert left == [4, 3, 1]
    assert "Correction: in round 1 Brother Odo hit Flail man for 3." in blows.log


def test_going_back_to_a_log_line_can_be_redone(blows):
    before = blows.state
    after = blows.enter("10 1", "7 2", "2").state
    blows.press("Ctrl+L", "Up", "Up", "Ctrl+G")
    assert blows.state == before
    assert blows.press(*["Ctrl+Y"] * 3).state == after


def test_skipping_ahead_leaves_the_blows_unstruck(blows):
    blows.press("j")
    assert blows.headline == "Round 2: initiative"
    assert "skipped" in blows.log


def test_a_long_log_is_laid_out_as_it_is_scrolled(referee):
    referee.example("doorway")
    for number in range(300):
        referee.encounter.run(Note(f"note {number}."))
    referee.start()
    assert "note 299." in referee.log
    assert "note 0." not in referee.log
    referee.window.log.view.verticalScrollBar().setValue(0)
    assert "note 0." in referee.log


def test_paging_through_the_log_keeps_the_picked_line_in_view(referee):
    referee.example("doorway")
    for number in range(70):
        referee.encounter.run(Note(f"note {number}."))
    log = referee.press("Ctrl+L").window.log.view
    picked = [log.picked]
    for key in ("PgUp", "PgUp", "PgDown"):
        referee.press(key)
        picked.append(log.picked)
        assert log.viewport().rect().intersects(log.cursorRect())
    assert picked[0] > picked[1] > picked[2] < picked[3]
