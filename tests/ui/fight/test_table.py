import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from odd_tracker.domain.commands import Add, ChangeSetup, Edit
from odd_tracker.domain.record import replace
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet
from odd_tracker.ui.fight.panels.row_painter import chips
from odd_tracker.ui.widgets.theme import metrics


@pytest.fixture
def room(referee):
    return referee.example("guardroom")


def names(referee):
    return [row.cells["name"] for row in referee.window.table.view.table.rows]


def test_rows_show_hit_dice_capability_and_weapon_class(room):
    cells = [
        [room.row(name)[key] for key in ("hd", "capability", "class")]
        for name in ("Finnigan", "Aldous", "Goblins ×8", "Ogre")
    ]
    assert cells == [
        ["1+1", "Man+1", "5"],
        ["4", "Hero", "4"],
        ["1-1", "Man", "8"],
        ["4+1", "4 Men+1", "3"],
    ]


def test_cells_edit_in_place_and_tab_goes_on(room):
    room.press("Down", "F2").type("Finn").press("Tab").type("2").press("Tab", "Tab").type("4/9")
    room.press("Tab").type("3").press("Tab").enter("spear, thrown hand axe, sling")
    finn = room.named("Finn")
    assert (str(finn.sheet.hit_dice), finn.status.hp, finn.status.max_hp) == ("2", 4, 9)
    assert (finn.sheet.ac, finn.weapon.name) == (3, "spear")
    assert [arm.name for arm in finn.missiles] == ["hand axe", "sling"]
    assert room.state.progress.round == 0
    assert QApplication.focusWidget() is room.window.now.box


@pytest.mark.parametrize(
    ("tabs", "text", "cause"),
    [
        (0, " ", "blank"),
        (1, "lots", "Hit dice are written like"),
        (5, "sord", "Did you mean sword?"),
    ],
)
def test_a_refused_cell_stays_open_with_its_cause(room, tabs, text, cause):
    state = room.state
    room.press("Down", "F2", *["Tab"] * tabs).enter(text)
    assert cause in room.window.table.hint.text()
    assert (room.state, QApplication.focusWidget().text()) == (state, text)
    room.press("Esc")
    assert not room.window.table.view.editing


def test_forty_goblins_fold_and_one_can_still_be_wounded(room):
    room.run(Add((Recruit(Sheet("Kobold", hp=3), 40),)))
    view = room.window.table.view
    assert "Kobolds ×40" in names(room)
    assert view.verticalScrollBar().maximum() == 0
    room.press("Up", "Right", "Down", "Down").enter("-2").press("Left")
    assert [room.named(f"Kobold {n}").status.hp for n in (1, 2, 3)] == [3, 1, 3]
    assert "Kobold 2" not in names(room)


def test_a_chip_selects_one_of_a_folded_group(room):
    view = room.window.table.view
    number = names(room).index("Goblins ×8")
    cell = view.cells_of(view.visualRect(view.table.index(number, 0)))["hp"]
    third = chips(view.table.rows[number], cell)[2][1]
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=third.center())
    room.enter("-9")
    slain = [one.name for one in room.state.combatants.values() if not one.present]
    assert slain == ["Goblin 3"]


def test_copy_rename_and_remove(room):
    room.select("Ogre").press("Ctrl+D")
    assert "Ogre 2" in names(room)
    room.press("Del")
    assert "Ogre" not in names(room)
    room.select(*[f"Goblin {n}" for n in range(1, 9)]).press("F2").enter("Orc")
    assert "Orcs ×8" in names(room)


def test_a_name_stays_text(room):
    room.run(Edit((room.named("Gak").id,), {"name": "<b>Bo</b> & co"}))
    view = room.window.table.view
    index = view.table.index(names(room).index("<b>Bo</b> & co"), 0)
    assert "&lt;b&gt;Bo&lt;/b&gt; &amp; co" in index.data(Qt.ItemDataRole.ToolTipRole)
    assert "<b>Bo</b> & co" in room.log


def test_one_who_is_beset_shows_by_how_many(room):
    room.enter().select("Gak", "Ogre", "Goblin 1").press("e").enter("aldous")
    assert room.row("Aldous")["doing"] == "fights 3 foes"
    assert room.row("Gak")["doing"] == "fights Aldous"
    for way in ("miniatures", "steps"):
        room.run(ChangeSetup(replace(room.state.setup, way=way)))
        assert room.row("Aldous")["doing"] == "fights Gak, Ogre and Goblin 1"


def test_no_cell_of_the_guardroom_is_cut_short_in_its_first_round(room):
    room.window.resize(1366, 728)
    room.run(Edit((room.named("Ilse").id,), {"name": "Ilse of the Long Marches"}))
    view, width = room.window.table.view, metrics().horizontalAdvance
    while room.enter().state.progress.round < 2:
        cells = view.cells_of(view.viewport().rect())
        for row in (row for row in view.table.rows if not row.is_heading):
            for field in ("name", "hd", "capability", "ac", "weapon", "position"):
                assert width(row.cells[field]) < cells[field].width()
            assert width(row.cells["doing"]) < cells["doing"].width() + cells["notes"].width()
    assert view.table.headerData(6, Qt.Orientation.Horizontal) == "Weapon class"
