"""The bestiary, the party and the library."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from odd_tracker.domain.commands import Afflict, Award, EndFight, Wound
from odd_tracker.domain.sheet import Sheet
from odd_tracker.model.party import SavedParty
from odd_tracker.model.prep import Prep
from odd_tracker.ui.prep import bestiary_dialog


def names(referee):
    return [one.name for one in referee.state.in_order()]


def members():
    return [(one.sheet.name, one.hp) for one in SavedParty().members]


def titles(referee):
    return sorted(one.title for one in referee.desk.workspace.library.listings())


def apply(referee):
    referee.window.commands["apply_to_party"].trigger()
    referee.settle()
    return referee


def begin(referee, *lines):
    referee.press("Ctrl+K").enter(*lines).press("Esc")
    assert referee.enter().state.progress.round
    return referee


def test_the_bestiary_adds_to_either_side(referee):
    card = referee.press("Ctrl+B").type("ogr").dialog.card.toPlainText()
    assert all(fact in card for fact in ("Ogre", "HD 4+1", "AC 5", "4 Men+1", "club (class 3)"))
    referee.press("Tab").enter("x")
    assert "count" in referee.dialog.message.text()
    referee.fill(count="2").enter()
    referee.press("Ctrl+B").type("cleric 14").press("Tab", "Tab", "Down").enter()
    assert names(referee) == ["Cleric", "Ogre 1", "Ogre 2"]
    assert (referee.named("Cleric").sheet.level, referee.named("Cleric").side) == (14, "party")


def test_own_entries_are_copied_changed_exported_and_deleted(
    referee, tables, tmp_path, monkeypatch
):
    def own():
        return [(one.name, one.sheet.ac) for one in Prep(tables).store.value.monsters]

    dialog = referee.press("Ctrl+B").type("ogre").dialog
    referee.press("Ctrl+D", "Ctrl+E").fill(name="<b>Sea</b> ogre", ac="3").enter()
    assert own() == [("<b>Sea</b> ogre", 3)]
    assert "<b>Sea</b> ogre" in dialog.card.toPlainText()
    monkeypatch.setattr(bestiary_dialog, "ask_path", lambda *_: tmp_path / "own.csv")
    dialog.exports.actions()[0].trigger()
    assert "Sea</b> ogre" in (tmp_path / "own.csv").read_text("utf-8-sig")
    referee.press("Alt+D")
    assert own() == []
    referee.press("Alt+U", "Ctrl+N").enter("Grub")
    assert "hit dice" in referee.dialog.message.text()
    referee.enter("2")
    assert own() == [("<b>Sea</b> ogre", 3), ("Grub", 9)]


def test_members_are_entered_edited_and_removed(referee):
    dialog = referee.press("Ctrl+J").enter("Aldous F4 plate 17hp").dialog
    referee.press("Ctrl+N").fill(name="Wren", hp="8", spells="Light", **{"class": "cleric"}).enter()
    referee.press("Ctrl+E").fill(hp="9").enter()
    dialog.grid.go_to(0, "experience")
    dialog.grid.setFocus()
    referee.enter("8,500").press("Del")
    assert members() == [("Wren", 9)]
    dialog.entry.setFocus()
    referee.press("Ctrl+Z").enter()
    assert names(referee) == ["Aldous", "Wren"]
    assert SavedParty().members[0].experience == 8500
    assert referee.named("Wren").spells_left == ["Light"]


def test_fighters_become_the_party_when_the_fight_is_applied(referee, tables):
    begin(referee, "Ilse F4 16hp party", "wight")
    referee.run(Afflict(tables.powers["energy drain"], (1,))).run(Wound((1,), 2))
    apply(referee.run(EndFight()).run(Award((1,), 300))).press("Down").enter()
    assert members() == []
    for _ in range(2):
        apply(referee)
        if referee.window.picker.isVisible():
            referee.enter()
        (ilse,) = SavedParty().members
        assert (ilse.sheet.level, ilse.hp, ilse.experience) == (3, 10, 300)


def test_a_fighter_with_a_members_name_is_that_member(referee):
    referee.press("Ctrl+J").enter("Ilse F1 5hp").press("Esc")
    begin(referee, "Ilse F1 5hp party", "orc").run(Wound((1,), 2))
    apply(referee).enter()
    assert members() == [("Ilse", 3)]


def test_the_slain_stay_away_until_brought_back(referee):
    referee.press("Ctrl+J").enter("Ilse F1 5hp", "")
    apply(begin(referee, "orc").run(Wound((1,), 5)))
    assert "Ilse slain" in referee.message
    assert names(referee.press("Ctrl+N", "Ctrl+J").enter()) == []
    referee.press("Ctrl+J", "Alt+B", "Alt+R").enter()
    assert referee.named("Ilse").status.hp == 5


def test_opening_a_prep_writes_nothing_while_the_party_is_the_same(referee):
    referee.press("Ctrl+J").enter("Ilse F1 5hp", "2 hirelings", "")
    path = referee.encounter.path
    referee.quit()
    before = path.stat().st_mtime_ns
    referee.start().encounter.flush()
    assert (referee.encounter.path, path.stat().st_mtime_ns) == (path, before)


def test_a_change_made_in_the_prep_stands_until_the_member_changes(referee):
    referee.press("Ctrl+J").enter("Ilse F1 5hp", "Wren C2 8hp", "")
    referee.select("Ilse", "Wren").enter("-2").start()
    assert [one.status.hp for one in referee.state.in_order()] == [3, 6]
    referee.press("Ctrl+J", "Ctrl+E").fill(hp="9").enter().press("Esc")
    assert [one.status.hp for one in referee.state.in_order()] == [9, 6]


def test_a_damaged_party_is_told_of_and_its_backup_offered(referee):
    referee.press("Ctrl+J").enter("Ilse F1 5hp", "Wren C2 8hp", "")
    path = SavedParty().store.path
    path.write_text("{")
    assert "party.json" in referee.start().window.trouble.message.text()
    assert names(referee) == ["Ilse", "Wren"]
    dialog = referee.press("Ctrl+J").enter("Al F1").dialog
    assert path.read_text() == "{"
    assert dialog.damage.buttons[0].text() == "Use the last good backup"
    dialog.damage.buttons[0].click()
    assert members() == [("Ilse", 5)]
    assert path.with_name("party (damaged).json").read_text() == "{"


def test_a_damaged_bestiary_leaves_the_book_in_use(referee, tables):
    path = Prep(tables).store.path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("[")
    dialog = referee.start().press("Ctrl+B").type("ogre").press("Ctrl+D").dialog
    assert "bestiary.json" in dialog.damage.message.text()
    assert (names(referee.enter()), path.read_text()) == (["Ogre"], "[")


def test_the_library_renames_notes_copies_deletes_and_restores(referee):
    referee.press("Ctrl+K").enter("3 orcs").press("Esc")
    dialog = referee.press("Ctrl+Shift+O", "F2").enter("Orc den").dialog
    referee.press("Alt+N").type("a pit trap").press("Ctrl+Enter", "Ctrl+D")
    assert (referee.state.setup.title, referee.state.setup.notes) == ("Orc den", "a pit trap")
    referee.type("pit copy")
    assert [one.title for one in dialog.found] == ["Orc den (copy 2)"]
    referee.press("Alt+D")
    assert titles(referee) == ["Orc den"]
    dialog.filter.setCurrentText("Deleted")
    referee.enter().enter()
    assert referee.state.setup.title == "Orc den (copy 2)"


def test_deleting_the_open_encounter_can_be_undone(referee):
    state = referee.example("doorway").state
    referee.press("Ctrl+Shift+O", "Alt+D")
    assert (titles(referee), names(referee)) == ([], [])
    assert referee.press("Alt+U").enter().state == state


def test_running_again_keeps_the_first_run(referee):
    begin(referee, "Ilse F1 5hp party", "orc").run(Wound((1,), 2)).run(EndFight())
    referee.press("Ctrl+Shift+O", "Alt+A")
    assert (referee.state.progress.round, referee.named("Ilse").status.hp) == (0, 5)
    referee.encounter.flush()
    standings = sorted(one.standing for one in referee.desk.workspace.library.listings())
    assert standings == ["finished", "prepared"]


@pytest.mark.parametrize("command", ["paste", "party", "bestiary", "wandering", "library"])
def test_each_dialog_fits_a_small_screen_with_large_text(referee, command):
    referee.desk.workspace.change_settings(text_size=150)
    referee.start().window.commands[command].trigger()
    referee.settle()
    dialog = referee.dialog
    assert dialog.width() <= 1366 and dialog.height() <= 730
    for button in filter(QPushButton.isVisible, dialog.findChildren(QPushButton)):
        assert button.width() >= button.sizeHint().width(), button.text()


def test_undo_spares_the_members_that_a_second_copy_added(referee):
    dialog = referee.press("Ctrl+J").enter("Ilse F1 5hp").dialog
    theirs = SavedParty()
    wren = replace(theirs.members[0], sheet=Sheet("Wren", "party", hp=8, member="wren"))
    theirs.store.update(lambda party: replace(party, members=(*party.members, wren)))
    referee.press("Ctrl+Z")
    assert dialog.message.text().startswith("Nothing was undone")
    referee.press("Ctrl+Z")
    assert members() == [("Ilse", 5), ("Wren", 8)]
