"""The tables as the rules read them, and corrections to them."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain.options import HouseCell
from odd_tracker.domain.record import Refusal
from odd_tracker.storage.table_files import KEYS, book_rows
from odd_tracker.storage.tables import load_tables
from tests.rules.table import Table, ally, foe


def test_the_weapon_classes(tables):
    expected = {
        1: "dagger, hand axe, fists, small claws, small teeth",
        3: "mace, club, large fists",
        4: "sword, large claws",
        5: "battle axe, large teeth",
        6: "morning star",
        7: "flail",
        8: "spear",
        9: "pole arm, halberd",
        10: "two-handed sword",
        11: "mounted lance",
        12: "pike",
    }
    assert {name: weapon.weapon_class for name, weapon in tables.weapons.items()} == {
        name: number for number, names in expected.items() for name in names.split(", ")
    }


def test_the_doubtful_cells_are_as_the_manual_says(tables):
    assert tables.man_to_man["halberd"]["unarmored horse"] == 6
    assert tables.missile_fire["composite bow medium"]["leather and shield"] == 7
    assert tables.missile_fire["composite bow long"]["leather and shield"] == 8
    assert tables.missile_fire["longbow medium"]["barded horse"] == 11
    assert tables.fantasy["balrog"]["roc"] == 10


def test_slings_and_thrown_daggers_borrow_their_figures(tables):
    sling, bow, dagger, axe = map(tables.missiles.get, ("sling", "short bow", "dagger", "hand axe"))
    assert (sling.row, sling.ranges) == (bow.row, bow.ranges)
    assert dagger[1:] == axe[1:]


def test_a_spell_takes_its_range_and_duration_from_its_own_list(tables):
    cleric, mage = (tables.spell("hold person", name).power for name in ("cleric", "magic-user"))
    assert (cleric.range, cleric.rounds, cleric.rounds_per_level) == (18, 90, 0)
    assert (mage.range, mage.rounds, mage.rounds_per_level) == (12, 60, 10)


def test_a_corrected_cell_changes_the_fight():
    house = (HouseCell("man_to_man", ("Sword",), "none", "3"),)
    table = Table(ally("A"), foe("B"))
    table.tables = load_tables(house)
    table.do(c.ChangeRules(table.state.options, house))
    assert table.matchup("A", "B").attacks[0].need == 3


@pytest.mark.parametrize(
    ("cell", "why"),
    [
        (
            HouseCell("man_to_man", ("sword",), "plate", "x"),
            "man_to_man.csv, row “sword”, column “plate”",
        ),
        (HouseCell("morale", ("heavy foot",), "loss_fraction", "3/2"), "fraction"),
        (HouseCell("missile_ranges", ("sling",), "close", "99"), "must rise"),
        (HouseCell("d20_men", ("1",), "band1", "9"), "no such row"),
        (HouseCell("sleep", ("1+1",), "x", "9"), "no column"),
        (HouseCell("x", ("y",), "z", "9"), "no table"),
    ],
)
def test_a_bad_cell_is_named(cell, why):
    with pytest.raises(Refusal, match=why):
        load_tables((cell,))


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        (("powers", ("Turn Undead",), "kind"), "spell"),
        (("d20_men_bands", ("2",), "cleric_levels"), "90"),
        (("classes", ("cleric", "1"), "class"), "fighting-man"),
        (("weapons", ("fists",), "weapon"), "paws"),
    ],
)
def test_a_cell_that_would_break_the_rules_is_refused(cell, value):
    with pytest.raises(Refusal, match=f"{cell[0]}.csv"):
        load_tables((HouseCell(*cell, value),))


@pytest.mark.parametrize("name", KEYS)
def test_every_row_has_a_name_of_its_own(name):
    keys = [tuple(row[key] for key in KEYS[name]) for row in book_rows(name)]
    assert len(set(keys)) == len(keys)
