"""The second rank, the charge, the flank and riders; blasts and breath."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.power import Casting
from tests.rules.table import Table, ally, foe, player

MAGE = player("Mage", "magic-user", 5, behind=3, spells="Fire Ball, Lightning Bolt")


def door(weapon="spear", **options):
    party = (
        player("Al"),
        player("Bo", behind=1, weapon=weapon),
        player("Cy", behind=1, weapon=weapon),
    )
    return Table(*party, foe("Orc", 2), frontage=1, **options)


@pytest.mark.parametrize("weapon", ["spear", "pole arm", "halberd", "pike"])
def test_one_long_weapon_for_each_friend_strikes_with_him_and_is_not_struck(weapon):
    table = door(weapon, second_rank=True).play()
    assert table.strikers() == ["Orc 1", "Al", "Bo"]
    assert table.names(blow.target for blow in table.blows()) == ["Al", "Orc 1", "Orc 1"]


@pytest.mark.parametrize(("weapon", "on"), [("sword", True), ("spear", False)])
def test_there_is_no_second_rank_for_a_sword_or_without_the_option(weapon, on):
    assert door(weapon, second_rank=on).play().strikers() == ["Orc 1", "Al"]


def test_there_is_none_while_the_front_has_room():
    party = player("Al"), player("Bo", behind=1, weapon="spear")
    table = Table(*party, foe("Orc"), frontage=2, second_rank=True)
    assert table.play().strikers() == ["Orc", "Al"]


def test_the_next_steps_up_when_a_front_ranker_falls():
    table = door(second_rank=True).play()
    table.do(c.Wound(table.ids("Al"), 50))
    (move,) = table.until(p.AskMoves).moves
    assert (move.who, move.manner) == (table["Bo"].id, "step up")
    assert sorted(table.play().strikers(2)) == ["Bo", "Cy", "Orc 1"]


@pytest.mark.parametrize(
    ("traits", "distance", "meets"),
    [("", 12, True), ("", 12.5, False), ("mounted", 15, True), ("mounted", 15.5, False)],
)
def test_a_charge_is_3_inches_longer_on_foot_and_6_mounted(traits, distance, meets):
    table = Table(player("Al"), foe("Orc", move=6, traits=traits), distance=distance, charge=True)
    assert bool(table.play()["Orc"].pairs) == meets
    assert meets or table.place("Orc") == distance - 6


def test_nobody_charges_in_two_rounds_running():
    table = Table(
        player("Al"), player("Bo", behind=9), foe("Orc", move=6), distance=12, charge=True
    )
    table.play().do(c.Wound(table.ids("Al"), 50))
    assert not table.play()["Orc"].pairs


def test_a_rider_is_at_plus_2_in_the_first_round_and_then_plus_1():
    table = Table(ally("Al", traits="mounted"), foe("Orc")).play(2)
    bonuses = [[m.value for blow in table.blows(n) for m in blow.modifiers] for n in (1, 2)]
    assert bonuses == [[2, -1], [1, -1]]


def test_from_the_left_flank_even_a_pike_strikes_second():
    table = Table(ally("Al", weapon="dagger"), foe("Orc", weapon="pike"))
    table.do(c.Engage(table.ids("Al"), table.ids("Orc"), flank=True))
    assert table.play().strikers() == ["Al", "Orc"]


def going_off(spell, *others, at=(), **options):
    table = Table(MAGE, *others, **options).hold()
    table.do(c.Cast(table["Mage"].id, Casting(table.power(spell), at=table.ids(*at))))
    return table


@pytest.mark.parametrize(
    ("spell", "scale", "caught"),
    [
        ("Fire Ball", "dungeon", "ABC"),
        ("Fire Ball", "wilderness", "AB"),
        ("Lightning Bolt", "dungeon", "ABCD"),
        ("Lightning Bolt", "wilderness", "AB"),
    ],
)
def test_an_area_is_a_stretch_of_the_line_in_feet(spell, scale, caught):
    foes = [foe(name, behind=at) for name, at in zip("ABCDE", (0, 1, 4, 6, 20), strict=True)]
    table = going_off(spell, *foes, scale=scale)
    assert "".join(sorted(table.names(table.until(p.AskPower).casting.targets))) == caught


def test_no_more_are_caught_than_the_spell_takes():
    assert len(going_off("Fire Ball", foe("Orc", 20)).until(p.AskPower).casting.targets) == 12


@pytest.mark.parametrize("way", ["guided", "miniatures"])
def test_a_caster_keeps_the_spell_if_every_aim_would_catch_a_friend(way):
    table = going_off("Fire Ball", player("Al"), foe("Orc"), way=way).engage("Orc", "Al")
    assert table.until(p.AskPower).keeps
    table.answer()
    assert ("Fire Ball" in table["Mage"].spells_left, table.facts(f.Worked)) == (True, [])


@pytest.mark.parametrize("way", ["guided", "miniatures"])
def test_a_named_target_is_taken_with_a_warning_for_the_friend(way):
    table = going_off("Fire Ball", player("Al"), foe("Orc"), at=["Orc"], way=way)
    asked = table.engage("Orc", "Al").until(p.AskPower)
    assert (asked.keeps, asked.friends) == (False, table.ids("Al"))
    assert set(asked.casting.targets) == set(table.ids("Al", "Orc"))


def test_sleep_takes_those_named_when_it_was_declared():
    table = Table(player("Mage", "magic-user"), foe("Orc", 5), foe("Imp", behind=5)).hold()
    table.do(c.Cast(table["Mage"].id, Casting(table.power("Sleep"), at=table.ids("Imp"))))
    assert table.until(p.AskPower).casting.targets == table.ids("Imp")


def test_breath_takes_the_one_who_closed_first():
    dragon = foe("Dragon", hd=6, traits="fire breath")
    table = Table(player("Al"), ally("Man", 3), dragon).hold().hold("party")
    table.order("Al", "close", "Dragon")
    assert table.names(table.until(p.AskPower).casting.targets)[:2] == ["Al", "Man 1"]


def test_a_gorgons_breath_reaches_6_feet():
    party = player("Al"), player("Bo", behind=1)
    table = Table(*party, foe("Gorgon", hd=8, traits="petrify breath"))
    assert table.until(p.AskPower).casting.targets == table.ids("Al")


def test_rolling_the_round_stops_before_a_blast_that_catches_a_friend():
    table = going_off("Fire Ball", player("Al"), foe("Orc"), at=["Orc"], seed=1)
    table.engage("Orc", "Al").do(c.Finish("round"))
    assert table.asked.friends == table.ids("Al")


def test_a_blast_that_must_catch_a_friend_catches_the_fewest():
    party = player("Al"), player("Bo", behind=1)
    table = going_off("Fire Ball", *party, foe("Orc"), at=["Orc"]).engage("Orc", "Al")
    assert table.until(p.AskPower).friends == table.ids("Al")
