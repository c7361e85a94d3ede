"""The worked examples. Every number here was read from the tables by eye."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.attack import Fire, Reason
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.sheet import Arm
from tests.rules.table import Table, ally, foe, needs, player, versus


def doorway(weapon="battle axe", attack="d20"):
    table = Table(
        player("Finnigan", ac=5, hp=6, move=9, weapon=weapon, missile="hand axe"),
        foe("Gak", hd="1-1", ac=6, hp=4, move=6, weapon="mace"),
        distance=3,
        attack=attack,
        frontage=1,
    )
    table.answer()
    table.answer(5, 2)
    assert table.asked == p.AskChoice("party")
    table.answer(choice="wait")
    table.answer()
    return table


@pytest.mark.parametrize(
    ("attack", "throw", "dwarf", "gak"), [("d20", 12, 13, 14), ("chainmail", 8, 7, 8)]
)
def test_the_dwarf_in_the_doorway(attack, throw, dwarf, gak):
    table = doorway(attack=attack)
    assert table.now == (1, 3)
    assert table.attack.fire == Fire("pass-through", "medium", 1.5, thrown=True)
    assert table.attack.need == throw
    assert table.answer(7)[0].result == "miss"

    assert table.now == (1, 6)
    assert table["Finnigan"].missiles == ()
    assert table["Finnigan"].pairs[0].attacker == table["Gak"].id
    assert (table.striker, table.attack.weapon, table.attack.need) == (
        "Finnigan",
        "battle axe",
        dwarf,
    )
    assert table.attack.first_blow.reason == Reason.LONGER_WEAPON
    table.answer(10 if attack == "d20" else 6)
    assert (table.striker, table.attack.need) == ("Gak", gak)
    table.answer(18 if attack == "d20" else 8, 3)
    assert (table.hp("Finnigan"), table.hp("Gak")) == (3, 4)

    table.play(2)
    assert table.strikers(2) == table.strikers(3) == ["Gak", "Finnigan"]
    assert table.blows(3)[0].first_blow.reason == Reason.LIGHTER_WEAPON


def test_drawing_a_sword_keeps_the_first_blow_and_costs_no_attack():
    table = doorway().play()
    table.do(c.Draw(table.ids("Finnigan"), Arm("sword")))
    assert table.play().strikers(2) == ["Finnigan", "Gak"]


@pytest.mark.parametrize(("above", "first"), [(0, "Gak"), (1, "Finnigan")])
def test_meeting_the_charge_with_a_sword(above, first):
    table = doorway("sword")
    table.do(c.SetMark(table.ids("Finnigan"), "above", above))
    table.play(3)
    assert [table.strikers(round_)[0] for round_ in (1, 2, 3)] == [first] * 3


def one_against_three(**options):
    table = Table(
        player("Cleric", "cleric", 6, ac=4, weapon="mace"),
        *(foe(name, ac=6, weapon=name) for name in ("Spear", "Sword", "Flail")),
        **options,
    )
    table.order("Cleric", "close", "Spear", "Sword", "Flail")
    return table.play(2)


def test_one_against_three():
    table = one_against_three()
    assert table.strikers(1) == ["Spear", "Flail", *["Cleric"] * 4, "Sword"]
    assert [blow.need for blow in table.blows(1)] == [10, 7, 9, 9, 9, 10, 9]
    assert table.strikers(2) == [*["Cleric"] * 4, "Spear", "Sword", "Flail"]


def test_one_against_three_with_extra_blows():
    table = one_against_three(extra_blows=True)
    assert table.strikers(1) == ["Spear", "Flail", *["Cleric"] * 6, "Sword"]
    assert table.names(blow.target for blow in table.blows(1) if blow.extra) == ["Spear", "Flail"]
    assert sorted(blow.need for blow in table.blows(1)[2:8]) == [9, 9, 9, 9, 9, 10]


def test_ten_orcs_and_a_hero():
    table = Table(player("Hero", level=4, ac=4), foe("Orc", 10, ac=6), attack="d20").hold()
    table.do(c.Engage(table.ids(*(f"Orc {n}" for n in range(1, 6))), table.ids("Hero")))
    table.until(p.AskAttack)
    for roll in (6, 10, 18, 20, 3, 19, 1, 16, 9):
        table.answer(roll)
    assert [blow.need for blow in table.blows()] == [15] * 5 + [11] * 4
    hits = [fact.roll.natural for fact in table.facts(f.Attacked) if fact.result == "hit"]
    assert hits == [18, 20, 19, 16]


OGRE = foe("Ogre", hd="4+1", ac=5, weapon="club")
GOBLIN = foe("Goblin", hd="1-1", weapon="spear")
HOBGOBLIN = foe("Hobgoblin", hd="1+1")
LIZARD = foe("Lizard", hd=6, ac=3, traits="squamous")


@pytest.mark.parametrize(
    ("striker", "target", "expected"),
    [
        (OGRE, ally("Man", ac=5), [8, 8, 8, 7]),
        (OGRE, player("Hero", level=4, ac=2), [6]),
        (GOBLIN, ally("Man", ac=7), [8]),
        (GOBLIN, ally("Man", ac=8), [9]),
        (HOBGOBLIN, ally("Man", ac=5), [7]),
        (HOBGOBLIN, player("Hero", level=4, ac=5), [8]),
        (player("Swordsman", level=3), foe("Orc", ac=6), [9, 9, 9]),
        (player("Veteran", weapon="mace"), LIZARD, [10]),
        (player("Veteran"), LIZARD, [10]),
    ],
)
def test_capability(striker, target, expected):
    assert needs(striker, target) == expected


@pytest.mark.parametrize(
    ("level", "target", "plain", "fantastic", "damage"),
    [(3, OGRE, 8, 11, Throw(4)), (2, foe("Ghoul", hd=2, ac=6), 9, 9, Throw(2))],
)
def test_a_players_choice_in_fantasy_combat(level, target, plain, fantastic, damage):
    found = versus(player("Player", level=level), target)
    assert (found.kind, [attack.need for attack in found.attacks]) == ("as-normal-man", [plain])
    assert (found.fantastic_strike.need, found.fantastic_strike.damage) == (fantastic, damage)


@pytest.mark.parametrize(
    ("missile", "orc_moves", "order", "steps"),
    [
        ("longbow", 0, "hold", [5, 7]),
        ("longbow", 3, "hold", [3, 5]),
        ("longbow", 12, "hold", [3]),
        ("longbow", 0, "move", [5]),
        ("light crossbow", 3, "hold", [3]),
        ("light crossbow", 0, "hold", [5]),
        ("sling", 0, "hold", [5]),
        ("horsebow", 0, "split-move", [4]),
    ],
)
def test_shots_in_one_round(missile, orc_moves, order, steps):
    archer = ally("Archer", missile=missile, traits="split-move")
    table = Table(archer, foe("Orc", move=orc_moves), distance=10)
    table.order("Archer", order, to=None if order == "hold" else 2)
    assert table.play(first="foes").shots("Archer") == steps
