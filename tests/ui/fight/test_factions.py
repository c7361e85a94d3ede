"""Factions in the table, and their stances and feuds."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from odd_tracker.domain.enmity import are_enemies

ARCHERS = [f"Goblin archer {n}" for n in range(1, 7)]


def headings(referee):
    rows = referee.window.table.view.table.rows
    return {row.cells["name"]: row.colour for row in rows if row.is_heading}


def names(referee):
    return [row.cells["name"] for row in referee.window.table.view.table.rows]


def click_row(referee, name, modifier=Qt.KeyboardModifier.NoModifier):
    view = referee.window.table.view
    index = view.table.index(names(referee).index(name), 0)
    view.scrollTo(index)
    place = view.visualRect(index).center()
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier, place)
    return [one.name for one in referee.desk.chosen]


@pytest.fixture
def hall(referee):
    """The archers and the ogre are the Millers."""
    referee.example("guardroom").select(*ARCHERS, "Ogre")
    assert headings(referee) == {"Party": "party", "Foes": "foes"}
    referee.window.commands["faction"].trigger()
    return referee.enter("Millers").press("Esc")


def test_a_faction_has_a_heading_in_the_colour_of_its_stance(hall):
    assert headings(hall) == {"Party": "party", "Foes": "foes", "Millers": "foes"}
    hall.press("Shift+S").enter("millers", "neutral")
    assert headings(hall)["Millers"] == "neutral"
    assert hall.row("Millers")["hp"].startswith("neutral · 7 standing")


def test_a_heading_selects_and_folds_its_whole_faction(hall):
    assert click_row(hall, "Millers") == [*ARCHERS, "Ogre"]
    assert "Ogre" not in names(hall.press("Left"))
    assert len(hall.desk.selected) == 7
    assert "Ogre" in names(hall.press("Right"))
    assert click_row(hall, "Ogre", Qt.KeyboardModifier.ControlModifier) == ARCHERS


def test_one_of_a_folded_faction_can_be_renamed(hall):
    click_row(hall, "Millers")
    hall.press("Left").select("Goblin archer 2").press("F2").enter("Snik")
    assert "Snik" in names(hall)


def test_a_feud_is_begun_and_ended(hall):
    for enemies in (True, False):
        hall.select("Gak", *[f"Goblin {n}" for n in range(1, 9)]).window.commands["feud"].trigger()
        hall.enter("millers")
        assert are_enemies(hall.state, hall.named("Gak"), hall.named("Ogre")) == enemies
        assert ("enemy of" in hall.row("Millers")["hp"]) == enemies


def test_the_sheet_has_the_faction_and_the_items(hall):
    hall.select("Gak").press("Ctrl+E").fill(faction="Millers", items="oil x2").press("Enter")
    assert (hall.named("Gak").sheet.faction, str(hall.named("Gak").sheet.items[0])) == (
        "Millers",
        "oil x2",
    )
    assert names(hall).index("Gak") > names(hall).index("Millers")
