"""Who gets what attacks, what each needs, and what it deals."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain import prompts as p
from odd_tracker.domain.dice import Throw
from odd_tracker.rules.combat.capability import profile
from tests.rules.table import Table, ally, foe, needs, player, versus

MAN = ally("Man")
HERO = player("Hero", level=4)


def duel(striker, target, **options):
    table = Table(striker, target, **options).engage(striker.sheet.name, target.sheet.name)
    table.until(p.AskAttack)
    return table


@pytest.mark.parametrize(
    ("one", "fantastic"),
    [
        (foe("A", hd="1+3"), False),
        (foe("A", hd="2-1"), True),
        (foe("A", hd="1/2"), False),
        (foe("A", capability="2 Men"), True),
        (foe("A", hd=5, fantastic="no"), False),
        (player("A", "cleric", 2), True),
        (player("A", "magic-user", 2), False),
    ],
)
def test_who_is_fantastic(one, fantastic, tables):
    assert profile(one.sheet, tables).fantastic is fantastic


@pytest.mark.parametrize(
    ("striker", "expected"),
    [
        (player("A", level=1), [6]),
        (player("A", level=2), [7, 6]),
        (player("A", level=5), [7] * 5),
        (player("A", level=7), [7] * 7 + [8]),
        (player("A", "magic-user", 10), [7] * 5),
        (ally("A", hd="2-1"), [7, 8]),
        (ally("A", hd="1/2"), [7]),
    ],
)
def test_fighting_capability_against_an_unarmored_man(striker, expected):
    assert needs(striker, foe("Man")) == expected


def test_multiple_attacks_off():
    ogre = foe("Ogre", hd=4, weapon="dagger")
    assert needs(ogre, ally("Man", weapon="pike"), multiple_attacks=False, extra_blows=True) == [6]


def test_a_hero_who_is_no_player_makes_a_monstrous_strike():
    found = versus(foe("Knight", level=5, **{"class": "fighter"}), HERO)
    assert (found.kind, found.attacks[0].need, found.fantastic_strike) == ("monstrous", 5, None)


def test_the_armor_columns_put_the_shield_at_8_and_leather_at_7():
    found = [needs(foe("A", weapon="hand axe"), ally("B", ac=ac))[0] for ac in range(11, -1, -1)]
    assert found == [7, 7, 7, 8, 7, 9, 10, 10, 11, 12, 13, 14]


def test_no_roll_hits_or_misses_by_itself():
    table = duel(ally("A", weapon="dagger"), foe("B", ac=1, weapon="dagger"))
    assert table.answer(12)[0].result == "miss"
    table = duel(ally("A", weapon="+3 lance"), foe("B", weapon="lance"))
    assert table.answer(2)[0].result == "hit"


def test_magic_counts_on_an_unmodified_attack():
    assert needs(player("A", weapon="+2 sword"), foe("B", hd=3, magic_armor=1)) == [6]


@pytest.mark.parametrize(
    ("weapon", "ac", "used", "need", "weapon_class"),
    [
        ("small claws, small teeth", 9, "small claws", 6, 1),
        ("small claws, small teeth", 3, "small teeth", 11, 1),
        ("large claws, large teeth", 9, "large claws", 7, 4),
        ("large claws, large teeth", 4, "large teeth", 7, 5),
        ("large fists", 3, "large fists", 7, 3),
    ],
)
def test_claws_teeth_and_fists(weapon, ac, used, need, weapon_class):
    found = versus(foe("Beast", weapon=weapon), ally("Man", ac=ac, weapon="dagger"))
    assert (found.attacks[0].weapon, found.attacks[0].need) == (used, need)
    assert found.opening.first.weapon_class == weapon_class


def test_a_blank_cell_of_the_horse_spares_a_squamous_monster():
    found = versus(ally("A", missile="short bow"), foe("B", ac=6, traits="squamous"))
    assert [shot.need for shot in found.shots] == [10, 12, None]


@pytest.mark.parametrize(
    ("hd", "need"),
    {
        "1/2": 17,
        "1-1": 17,
        "1": 17,
        "1+3": 16,
        "2-1": 15,
        "3": 15,
        "3+1": 13,
        "4": 13,
        "4+1": 12,
        "6": 12,
        "6+1": 11,
        "8": 11,
        "8+1": 9,
        "10": 9,
        "10+1": 7,
        "30": 7,
    }.items(),
)
def test_the_d20_monster_columns(hd, need):
    assert set(needs(foe("A", hd=hd), ally("Man", ac=2), attack="d20")) == {need}


@pytest.mark.parametrize(
    ("character_class", "level", "ac", "need"),
    [
        ("fighting-man", 3, 9, 10),
        ("fighting-man", 4, 9, 8),
        ("fighting-man", 20, 2, 5),
        ("cleric", 4, 5, 14),
        ("cleric", 5, 5, 12),
        ("magic-user", 5, 0, 19),
        ("magic-user", 6, 10, 7),
    ],
)
def test_the_d20_matrix_for_men(character_class, level, ac, need):
    found = versus(player("A", character_class, level), foe("B", hd=3, ac=ac), attack="d20")
    assert ([attack.need for attack in found.attacks], found.fantastic_strike) == ([need], None)


def test_missiles_take_the_range_bonus_under_d20_and_never_the_capability():
    archer = player("A", level=2, missile="longbow")
    assert [shot.need for shot in versus(archer, foe("B"), attack="d20").shots] == [8, 9, 10]
    assert [shot.need for shot in versus(archer, foe("B")).shots] == [5, 6, 7]


@pytest.mark.parametrize(
    ("striker", "target", "need", "dice"),
    [
        (HERO, foe("B", hd=3), 7, 4),
        (HERO, foe("B", hd=4), 10, 4),
        (HERO, foe("B", hd=8), 12, 4),
        (HERO, foe("B", hd=8, column="dragon"), 13, 4),
        (HERO, foe("B", level=8, **{"class": "fighter"}), 11, 4),
        (player("A", level=5), foe("B", hd=4), 9, 4),
        (player("A", level=8), foe("B", hd=4), 6, 8),
        (player("A", "magic-user", 11), foe("B", hd=4), 9, 5),
    ],
)
def test_a_fantastic_strikes_row_and_column(striker, target, need, dice):
    strike = versus(striker, target).fantastic_strike
    assert (strike.need, strike.damage) == (need, Throw(dice))


@pytest.mark.parametrize(
    ("option", "dice", "hp"), [("dice", (10, 14), 6), ("hit", (10, 5), 15), ("kill", (10,), 0)]
)
def test_what_a_fantastic_strike_deals(option, dice, hp):
    table = duel(HERO, foe("Ogre", hd=4), fantastic_strike=option)
    table.aim("Hero", fantastic=True)
    table.answer(*dice)
    assert table.hp("Ogre") == hp


def test_a_tied_fantastic_strike_drives_the_foe_back_one_move():
    table = duel(HERO, foe("Ogre", hd=4, move=9))
    table.aim("Hero", fantastic=True)
    assert table.answer(9)[0].result == "driven"
    assert (table["Ogre"].status.position, table["Ogre"].pairs, table.hp("Ogre")) == (15, (), 20)


@pytest.mark.parametrize(
    ("target", "kind"), [(foe("B", hd=3), "fantastic"), (foe("B", hd=9), "as-normal-man")]
)
def test_the_default_in_fantasy_combat_deals_more_on_average(target, kind):
    asked = duel(HERO, target).asked
    assert asked.attack.kind == kind != asked.other_way.kind


@pytest.mark.parametrize(
    ("option", "listed", "roll", "dealt"),
    [("d6", "1d6+2", 4, 4), ("listed", "1d6+2", 4, 6), ("listed", "1d6-2", 1, 1)],
)
def test_damage_never_heals(option, listed, roll, dealt):
    table = duel(foe("Ogre", damage=listed), MAN, damage=option)
    table.answer(12, roll)
    assert table.hp("Man") == 20 - dealt


@pytest.mark.parametrize("fate", ["slain", "down"])
def test_zero_hit_points(fate):
    table = duel(ally("A"), foe("B", hp=4), zero_hp=fate)
    table.answer(12, 4)
    assert (table.fate("B"), table.asked.outcome) == (fate, "party")


def test_a_rider_against_a_footman():
    rider = foe("Rider", traits="mounted")
    assert (needs(rider, MAN), needs(MAN, rider)) == ([6], [8])
    assert needs(rider, ally("Knight", traits="mounted")) == [7]
    assert needs(rider, MAN, attack="d20") == [10]


@pytest.mark.parametrize(
    ("weapon", "ac", "need"),
    [("dagger", 2, 7), ("spear", 3, 7), ("battle axe", 3, 9), ("dagger", 4, 10)],
)
def test_the_prone_in_plate(weapon, ac, need):
    table = Table(ally("A", weapon=weapon), foe("B", ac=ac))
    table.do(c.SetMark(table.ids("B"), "prone", 1))
    assert table.matchup("A", "B").attacks[0].need == need


@pytest.mark.parametrize(
    ("other", "count"),
    [
        (foe("B", weapon="sword"), 1),
        (foe("B", weapon="battle axe"), 2),
        (foe("B", weapon="spear"), 2),
        (foe("B", weapon="halberd"), 3),
        (foe("B", weapon="halberd", hd=2), 1),
    ],
)
def test_a_daggers_extra_blows(other, count):
    dagger = ally("A", weapon="dagger")
    assert duel(dagger, other, extra_blows=True).play().strikers().count("A") == count
    assert (
        len(needs(dagger, other)) == len(needs(dagger, other, extra_blows=True, attack="d20")) == 1
    )
