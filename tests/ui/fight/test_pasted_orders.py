import pytest
from PySide6.QtWidgets import QApplication

from odd_tracker.ui.fight.dialogs.orders_dialog import OrdersDialog
from odd_tracker.ui.prep.preview_dialog import PasteDialog


@pytest.fixture
def room(referee):
    return referee.example("guardroom")


def paste(referee, text, *keys):
    QApplication.clipboard().setText(text)
    return referee.press(*(keys or ["Ctrl+V"])).dialog


def readings(dialog):
    return [dialog.grid.rows.row(row)["reading"].text for row in range(len(dialog.pasted.lines))]


@pytest.mark.parametrize(
    "text",
    [
        "Aldous: I attack the ogre.\nIlse: I shoot the archers",
        "[b]Aldous:[/b] I attack the ogre.\n[b]Wren:[/b] I pray",
        "- Finn cuts the rope\n- Corvin hides behind the barrel",
        "1. Aldous holds\n2. Hirelings hold",
        "Round 2 orders\nAldous: hold\nIlse: hold",
        "Aldous (AC 2, hp 17): I attack the ogre\nIlse: hold",
        "Corvin: I look under the table",
    ],
)
def test_lines_that_begin_with_names_are_orders(room, text):
    assert isinstance(paste(room, text), OrdersDialog)


@pytest.mark.parametrize(
    "text",
    [
        "Goblins: AC 6; HD 1-1; hp 3,2,5\nOgre: AC 5; HD 4+1",
        "Aldous F4 plate shield sword",
        "goblins spear\nogre",
        "Goblin x4\nOgre x2",
        "Goblins (6)",
        "6 goblins bow\n2 ogres",
        "name,side,hd\nAldous,party,4\nOgre,foes,4+1",
        "name\thd\nAldous\t4\nOgre\t4+1",
        "Aldous\t4\t17\nOgre\t4+1\t19",
        "Goblins, 6, spear\nOgre, 1, club",
        "Goblin: 6\nOgre: 1",
        "troll\nwight",
        "",
    ],
)
def test_a_roster_is_still_a_roster(room, text):
    assert isinstance(paste(room, text), PasteDialog)


@pytest.mark.parametrize("keys", [["Ctrl+V"], ["Ctrl+Shift+V"], [" ", "Ctrl+V"]])
def test_enter_gives_them_all_as_one_undo_step(room, keys):
    state = room.state
    dialog = paste(room, "Aldous: I attack the ogre\n\n---\nFinnigan: I cut the rope", *keys)
    assert dialog.tally.text() == "2 orders, 1 of them as a free deed"
    assert readings(dialog)[1] == "No order is in this line."
    assert room.state == state
    assert room.enter().message.startswith("2 orders given.")
    assert room.named("Aldous").status.order.targets == (room.named("Ogre").id,)
    assert [attempt.who for attempt in room.state.attempts] == [(room.named("Finnigan").id,)]
    assert QApplication.focusWidget() is room.window.now.box
    assert room.press("Ctrl+Z").state == state


def test_no_line_is_dropped_unless_the_referee_leaves_it_out(room):
    state, dialog = room.state, paste(room, "Aldous: hold\nZorblax: hold\nIlse: hold")
    assert (dialog.grid.row, dialog.tally.text()) == (1, "2 orders · 1 to settle")
    assert (room.enter().state, room.dialog) == (state, dialog)
    assert "line 2" in dialog.message.text()
    assert readings(room.press("Del").dialog)[1] == "Left out."
    assert room.press("Del").dialog.pasted.unsettled == [1]
    assert room.press("Del").enter().message.startswith("2 orders given, and 1 left out.")


def test_a_line_is_corrected_in_place(room):
    paste(room, "Aldous: hold\nZorblax: hold\nIlse: hold")
    room.press("F2").enter("Corvin: stand by")
    assert room.dialog.pasted.unsettled == []
    assert room.enter().named("Corvin").status.order.kind == "stand-by"


def test_a_doubt_is_settled_by_its_number(room):
    room.press("Ctrl+K").enter("Aldric F1 sword party").press("Esc")
    dialog = paste(room, "Ald: hold\nIlse: hold")
    assert [label for label, _ in dialog.pasted.readings[0].choices] == ["Aldous", "Aldric"]
    room.type("2").enter()
    assert room.named("Aldric").status.order.kind == "hold"
    assert room.named("Aldous").status.order is None


def test_an_empty_clipboard_and_too_many_lines_are_refused(room):
    assert paste(room, " ", "Ctrl+Shift+V") is None
    assert room.message.startswith("Copy the players' orders first")
    assert paste(room, "Aldous: hold\n" * 5000) is None
    assert "limit" in room.message


def test_a_long_line_wraps(room):
    grid = paste(room, "Aldous: hold\nIlse: I sing" + " of the old days" * 30).grid
    QApplication.processEvents()
    assert grid.rowHeight(1) > 2 * grid.rowHeight(0)
