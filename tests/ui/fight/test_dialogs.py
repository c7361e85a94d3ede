import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from odd_tracker.domain.commands import Edit, EndFight
from odd_tracker.model.workspace import Workspace


@pytest.fixture
def room(referee):
    return referee.example("guardroom")


def test_two_sides_are_entered_from_nothing(referee):
    referee.press("Ctrl+N", "Ctrl+Shift+N").fill(name="Aldous", level="4", ac="2", hp="17")
    referee.fill(**{"class": "fighting-man"})
    assert "fights as Hero · fantastic" in referee.dialog.follows.text()
    referee.fill(ac="2").press("Enter", "Ctrl+Shift+N")
    referee.fill(name="Orc", hd="1", weapon="spear", count="3", hp="4 5 6").press("Enter")
    assert [referee.named(f"Orc {n}").status.hp for n in (1, 2, 3)] == [4, 5, 6]
    assert referee.named("Aldous").sheet.player
    assert referee.headline == "Ready to fight"


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [("weapon", "spork", "Unknown weapon “spork”"), ("hd", "x", "Hit dice are written like")],
)
def test_a_refused_sheet_keeps_all_that_was_typed(room, field, text, cause):
    state = room.state
    room.select("Ogre").press("Ctrl+E").fill(notes="kept", **{field: text}).press("Enter")
    dialog = room.dialog
    assert cause in dialog.message.text()
    assert (dialog.text("notes"), dialog.text(field), room.state) == ("kept", text, state)
    assert dialog.focusWidget() is dialog.fields[field]


def test_the_editor_says_when_listed_damage_is_not_in_use(room):
    room.select("Ogre").press("Ctrl+E").fill(damage="1d6+2")
    assert "listed damage is not in use" in room.dialog.follows.text()


def test_house_rules_are_logged_in_mid_fight_and_can_become_the_default(room):
    room.enter().press("Ctrl+R").fill(attack="d20", frontage="3").dialog.as_default.setChecked(True)
    room.press("Enter")
    assert (room.state.options.attack, room.state.options.frontage) == ("d20", 3)
    assert "Attack rolls: d20." in room.log
    assert Workspace().new_encounter().state.options.attack == "d20"


def test_own_tables_come_into_an_open_encounter_and_a_bad_cell_is_named(room):
    file = room.desk.workspace.prepare_house_folder() / "man_to_man.csv"
    file.write_text("weapon,chain\nmace,many\n")
    room.press("Ctrl+R").dialog.use_tables.click()
    assert all(part in room.dialog.message.text() for part in ("man_to_man.csv", "mace", "chain"))
    file.write_text("weapon,chain\nmace,5\n")
    room.dialog.use_tables.click()
    room.press("Enter").select("Gak", "Finnigan")
    assert room.message.startswith("Gak needs 5+; Finnigan needs 7+.")


def test_setup_moves_the_foes_and_renames_the_encounter(room):
    room.press("Ctrl+T").fill(title="The <i>mill</i>", distance="100").press("Enter")
    assert room.row("Ogre")["position"] == "100′"
    assert room.window.header.title.text() == "The <i>mill</i>"


def test_damage_to_eight_of_whom_three_save_is_one_action(room):
    goblins = [f"Goblin {n}" for n in range(1, 9)]
    room.select(*goblins).run(Edit(room.desk.selected, {"hp": "10"}))
    room.press("Shift+V").fill(amount="7", save="spells")
    for row in range(3):
        room.dialog.fields["saved"].item(row).setCheckState(Qt.CheckState.Checked)
    room.fill(name="Blast").press("Enter")
    assert [room.named(name).status.hp for name in goblins] == [7] * 3 + [3] * 5
    room.press("Ctrl+Z")
    assert {room.named(name).status.hp for name in goblins} == {10}


def test_a_condition_shows_its_round_of_expiry(room):
    room.enter().select("Ogre").press("Shift+V").fill(condition="held", name="Web", lasts="2")
    room.press("Enter")
    assert (room.row("Ogre")["doing"], room.row("Ogre")["notes"]) == ("held", "Web to round 3")


def test_a_saving_throw_takes_real_dice(room):
    room.select("Finnigan", "Aldous").press("v")
    room.fill(save="death ray or poison", condition="slain", dice="11 10").press("Enter")
    assert [room.named(name).status.fate for name in ("Finnigan", "Aldous")] == [
        "slain",
        "fighting",
    ]


def test_a_spell_of_the_referees_own_is_a_named_effect(room):
    room.enter().enter("5 2").enter().select("Corvin").press("x").enter("another")
    room.fill(name="Glitter", lasts="3", attack="-1").press("Enter", "Esc").enter()
    assert room.row("Corvin")["doing"] == "casts Glitter"


def test_setup_goes_into_the_wilderness_and_logs_the_distance_in_yards(referee):
    referee.example("guardroom").press("Ctrl+T")
    referee.fill(distance="300", scale="yards, in the wilderness").press("Enter")
    assert referee.row("Ogre")["position"] == "300 yd"
    assert "Starting distance: 300 yd." in referee.log


def test_experience_says_when_nobody_is_left_to_share_it(referee):
    referee.example("one-against-three").enter().select("Brother Odo").enter("-99")
    assert referee.window.now.needs.figure.detail == "nobody is left to share it"


def test_experience_shows_what_was_given_and_the_log_what_changed(room):
    room.enter().run(EndFight())
    room.enter().fill(foes="0", more="1000").press("Enter")
    room.window.commands["experience"].trigger()
    dialog = room.dialog
    assert dialog.share.text().startswith("1,000 among")
    assert "Already given" in [one.text() for one in dialog.findChildren(QLabel)]
    room.fill(more="100").press("Enter")
    assert "takes the place of the earlier award" in room.log
