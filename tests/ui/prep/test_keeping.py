"""The bestiary and the library."""

import pytest
from PySide6.QtWidgets import QPushButton

from odd_tracker.domain.commands import EndFight, Wound
from odd_tracker.model.prep import Prep
from odd_tracker.ui.prep import bestiary_dialog


def names(referee):
    return [one.name for one in referee.state.in_order()]


def titles(referee):
    return sorted(one.title for one in referee.desk.workspace.library.listings())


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
