"""First blow, the order of a melee, and parries."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.attack import Reason
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Arm
from odd_tracker.rules import engine
from odd_tracker.rules.combat.first_blow import blow_order
from tests.rules.table import Table, ally, foe, player


@pytest.mark.parametrize(
    ("attacker", "defender", "above", "firsts"),
    [
        ("sword", "sword", "", "AAA"),
        ("sword", "battle axe", "", "AAA"),
        ("sword", "morning star", "", "DAA"),
        ("sword", "mace", "", "AAA"),
        ("battle axe", "mace", "", "ADD"),
        ("sword", "sword", "D", "DDD"),
        ("sword", "sword", "AD", "AAA"),
        ("sword", "spear", "A", "DAA"),
        ("dagger", "sword", "D", "DAA"),
    ],
)
def test_first_blow_over_three_rounds(attacker, defender, above, firsts):
    table = Table(ally("A", weapon=attacker), foe("D", weapon=defender)).hold()
    for name in above:
        table.do(c.SetMark(table.ids(name), "above", 1))
    table.play(3, first="foes")
    assert "".join(table.strikers(round_)[0] for round_ in (1, 2, 3)) == firsts


def test_a_newcomer_starts_a_first_round():
    table = Table(ally("A"), ally("Late", arrives=3), foe("D", weapon="spear")).play(4)
    assert table.strikers(3) == ["A", "D", "Late"]
    assert table.strikers(4) == ["A", "Late", "D"]


def test_a_loop_goes_by_table_order():
    assert blow_order([1, 2, 3, 4, 5], {1: {2}, 2: {5}, 3: {2}, 4: {3}, 5: {4}}) == [2, 1, 3, 4, 5]


def test_the_slain_do_not_strike_back_and_leftover_attacks_go_on():
    table = Table(ally("Ogre", hd=4), foe("Orc", 3, hp=3))
    table.until(p.AskAttack)
    for dice in ((12, 3), (2,), (12, 3), (2,)):
        table.answer(*dice)
    table.play()
    assert table.names(blow.target for blow in table.blows()[:4]) == [
        "Orc 1",
        "Orc 2",
        "Orc 2",
        "Orc 3",
    ]
    assert table.strikers()[4:] == ["Orc 3"]


@pytest.mark.parametrize(("target", "blows"), [("Man", 4), ("Hero", 1)])
def test_one_facing_both_kinds_picks_one_each_round(target, blows):
    table = Table(ally("Man"), player("Hero", level=4), foe("Ogre", hd=4))
    table.engage("Ogre", "Man", "Hero").until(p.AskAttack)
    table.aim("Ogre", target)
    table.play()
    own = [blow.target for blow in table.blows() if blow.striker == table["Ogre"].id]
    assert table.names(own) == [target] * blows


def test_from_the_rear():
    table = Table(ally("Thief", weapon="dagger"), foe("Guard", weapon="pike"))
    table.engage("Thief", "Guard", rear=True).play(2)
    assert (table.strikers(1), table.blows(1)[0].need) == (["Thief"], 5)
    assert (table.strikers(2), table.blows(2)[0].need) == (["Thief", "Guard"], 6)


def test_a_swapped_first_blow_is_a_ruling_that_lasts_until_swapped_back():
    table = Table(ally("A"), foe("D")).engage("A", "D")
    table.until(p.AskAttack)
    (ruling,) = table.do(c.SwapFirstBlow(*table.ids("A", "D")))
    assert isinstance(ruling, f.FirstBlowRuled) and ruling.first_blow.reason == Reason.RULING
    table.play(2)
    table.do(c.SwapFirstBlow(*table.ids("A", "D")))
    assert [table.play().strikers(round_)[0] for round_ in (1, 2, 3)] == ["D", "D", "A"]


def test_players_call_their_rolls_in_any_order_unless_a_foe_is_first():
    table = Table(player("A"), player("B"), player("C"), foe("Orc"), foe("Pike", weapon="pike"))
    table.engage("A", "Orc").engage("B", "Orc").engage("C", "Pike").until(p.AskAttack)
    assert engine.waits_for(table.state, table.tables, table["C"].id) == table["Pike"].id
    table.answer(2, who="B")
    table.play()
    assert table.strikers() == ["B", "A", "Pike", "C", "Orc"]


@pytest.mark.parametrize("step_in", ["aim", "engage"])
def test_stepping_in_does_not_split_a_series(step_in):
    """With the pikeman slain Ann waits for nobody, but the ogre has blows still to strike."""
    party = ally("Ann"), ally("Ogre", hd=4), player("Extra", behind=1)
    table = Table(*party, foe("Pike", weapon="pike"), foe("Orc", 2))
    table.engage("Ann", "Pike", "Orc 2").engage("Ogre", "Orc 1").until(p.AskAttack)
    table.answer()
    table.do(c.Wound(table.ids("Pike"), 20))
    if step_in == "aim":
        table.aim("Ogre", modifier=1)
    else:
        table.engage("Extra", "Orc 2")
    assert table.play().strikers()[:5] == ["Ogre"] * 4 + ["Ann"]


def test_a_ruled_target_makes_a_pair_but_never_with_a_friend():
    table = Table(ally("A"), ally("Friend"), foe("Near"), foe("Far", behind=30))
    table.until(p.AskAttack)
    with pytest.raises(Refusal, match="overrule"):
        table.aim("A", "Far")
    with pytest.raises(Refusal, match="same side"):
        table.aim("A", "Friend", ruled=True)
    table.aim("A", "Far", ruled=True)
    assert table.attack.ruled and table.names([table.attack.target]) == ["Far"]


def test_a_monster_draws_what_can_harm_unless_the_referee_says_otherwise():
    wolf = foe("Wolf", traits="only silver", weapon="small teeth")
    table = Table(ally("A", weapon="sword, silver dagger"), wolf)
    assert table.until(p.AskAttack).attack.weapon == "silver dagger"
    table.do(c.Draw(table.ids("A"), Arm("sword")))
    assert table.attack.weapon == "sword"


def parrying(striker, defender, **options):
    table = Table(ally("A", weapon=striker), foe("D", weapon=defender), **{"parry": True} | options)
    table.engage("A", "D").until(p.AskAttack)
    if table.striker != "A":
        table.do(c.SwapFirstBlow(*table.ids("A", "D")))
    return table


@pytest.mark.parametrize(
    ("striker", "defender", "need", "breaks_on"),
    [
        ("sword", "battle axe", 9, None),
        ("sword", "dagger", 9, None),
        ("spear", "sword", 10, 8),
        ("spear", "dagger", 10, 8),
        ("halberd", "dagger", 9, 8),
    ],
)
def test_a_parry_lowers_the_blow_and_costs_an_attack(striker, defender, need, breaks_on):
    table = parrying(striker, defender)
    assert table.asked.can_parry
    table.aim("A", parried=True)
    assert (table.attack.need, table.attack.breaks_on) == (need, breaks_on)
    assert table.play().strikers() == ["A"]


def test_a_parrying_weapon_breaks():
    table = parrying("spear", "sword, dagger")
    table.aim("A", parried=True)
    assert table.answer(8, 6)[0].result == "broke"
    assert (table["D"].weapon.name, table.hp("D")) == ("dagger", 20)


@pytest.mark.parametrize(
    ("defender", "options", "why"),
    [
        ("morning star", {}, "two or more classes"),
        ("large claws", {}, "no weapon"),
        ("sword", {"parry": False}, "off"),
        ("sword", {"attack": "d20"}, "2d6"),
    ],
)
def test_no_parry(defender, options, why):
    table = parrying("sword", defender, **options)
    assert not table.asked.can_parry
    with pytest.raises(Refusal, match=why):
        table.aim("A", parried=True)


def test_one_who_has_struck_has_no_attack_to_parry_with():
    table = parrying("sword", "sword")
    table.answer(2)
    with pytest.raises(Refusal, match="no attack left"):
        table.aim("D", parried=True)
