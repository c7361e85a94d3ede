"""Neutrals, allies and rivals; talk; checks on demand."""

import pytest
from msgspec.structs import replace

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.enmity import stance_of
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import UNMET
from tests.rules.table import Table, foe, player


def band(name, count=1, stance=None, enemies=(), **fields):
    return replace(foe(name, count, faction=f"{name}s", **fields), stance=stance, enemies=enemies)


def stance(table, name):
    return stance_of(table.state, table[name])


def test_neutrals_neither_fight_nor_screen():
    table = Table(
        player("Al"), band("Elf", stance="neutral", missile="longbow"), foe("Orc", behind=3)
    )
    table.play(2)
    assert (table.foes_of("Al"), table.place("Elf"), table.shots("Elf")) == (["Orc"], 6, [])


def test_rivals_fight_each_other_and_the_first_in_table_order_moves_first():
    gnoll = band("Gnoll", stance="neutral", behind=5)
    table = Table(player("Al", behind=20), gnoll, band("Orc", enemies=("gnolls",)))
    asked = table.until(p.AskMoves, first="foes")
    assert asked.faction == "Gnolls"
    table.play()
    assert (table["Gnoll"].pairs[0].attacker, table.place("Gnoll")) == (table["Gnoll"].id, 6)
    assert table.strikers() == ["Gnoll", "Orc"]


def test_friends_start_beside_the_party_and_fight_its_enemies():
    table = Table(player("Al"), band("Dwarf", stance="friendly"), foe("Orc")).hold("party")
    assert table.place("Dwarf") == 0
    assert table.play().foes_of("Dwarf") == ["Orc"]


@pytest.mark.parametrize("kind", ["close", "shoot"])
def test_a_neutral_turns_on_whoever_attacks_it(kind):
    table = Table(player("Al", missile="longbow"), band("Elf", 2, "neutral"))
    table.order("Al", kind, "Elf 1")
    table.play()
    assert stance(table, "Elf 2") == "hostile"
    assert [fact.why for fact in table.facts(f.TookStance)] == ["attacked"]


def test_an_unknown_enemy_is_refused():
    with pytest.raises(Refusal, match="faction"):
        Table(player("Al"), band("Orc", enemies=("Zorks",)))


def test_some_of_a_band_can_take_a_stance_of_their_own():
    table = Table(player("Al"), foe("Orc", 3), foe("Ogre"))
    table.do(c.SetStance(table.ids("Orc 1", "Orc 2", "Orc 3"), "neutral"))
    assert (table["Orc 2"].sheet.faction, stance(table, "Ogre")) == ("Orcs", "hostile")
    table.do(c.SetStance(table.ids("Orc 3"), "friendly"))
    assert [stance(table, f"Orc {n}") for n in (1, 2, 3)] == ["neutral", "neutral", "friendly"]


@pytest.mark.parametrize("way", ["guided", "miniatures", "steps"])
@pytest.mark.parametrize(("roll", "suggested"), [(5, "hostile"), (6, "neutral"), (9, "friendly")])
def test_a_parley_only_suggests_a_stance_until_it_is_adopted(way, roll, suggested):
    table = Table(player("Al"), band("Orc", 2), band("Gnoll"), way=way)
    table.deed("Al", "parley", "Orc 1")
    assert table.until(p.AskReaction).who == table.ids("Orc 1", "Orc 2")
    table.answer(roll)
    assert stance(table, "Orc 2") == "hostile"
    table.do(c.AdoptStance())
    assert (stance(table, "Orc 2"), stance(table, "Gnoll")) == (suggested, "hostile")


def test_the_reaction_of_the_slain_cannot_be_adopted():
    table = Table(player("Al"), band("Orc"), band("Gnoll"))
    table.deed("Al", "parley", "Orc")
    table.until(p.AskReaction)
    table.answer(9)
    table.do(c.SetFate(table.ids("Orc"), "slain"))
    with pytest.raises(Refusal, match="out of the fight"):
        table.do(c.AdoptStance())


def test_talk_ends_a_fight_with_experience_only_for_the_fallen_and_it_can_go_on():
    table = Table(player("Al"), foe("Orc", 3)).play()
    table.do(c.Wound(table.ids("Orc 1"), 50))
    table.do(c.CallCheck("reaction", table.ids("Orc 2", "Orc 3"), 2))
    table.answer(4, choice="adopt")
    over = table.asked
    assert (over.outcome, over.how, over.losses.experience) == ("party", "talk", 100)
    assert over.can_go_on and not table["Al"].pairs
    table.do(c.Resume())
    assert table.play(2).now[0] == 4 and not table.blows(3)


def test_the_party_wins_while_neutrals_stand_by():
    table = Table(player("Al"), foe("Orc"), band("Elf", stance="neutral")).play()
    table.do(c.Wound(table.ids("Orc"), 50))
    assert (table.asked.outcome, table.asked.how, table.asked.can_go_on) == ("party", None, True)


def test_a_morale_check_on_demand_takes_its_modifier_and_is_not_one_of_the_two():
    table = Table(player("Al"), foe("Orc", 4, morale="heavy foot"))
    table.until(p.AskInitiative)
    table.do(c.CallCheck("morale", table.ids("Orc 1", "Orc 2", "Orc 3", "Orc 4"), -2))
    assert table.asked.check.need == 7 + 2
    table.answer(9)
    assert (table["Orc 1"].status.morale_checks, type(table.asked)) == (0, p.AskInitiative)
    with pytest.raises(Refusal, match="never check"):
        table.do(c.CallCheck("morale", table.ids("Al")))


def test_the_players_numbers_tell_nothing_of_the_unseen():
    table = Table(player("Al"), replace(foe("Goblin", 9), hidden=True), foe("Goblin"))
    assert table["Goblin 10"].sheet.public_number == 0
    table.play()
    table.do(c.SetMark(table.ids("Goblin 7"), "hidden", 0))
    numbers = [table[f"Goblin {n}"].sheet.public_number for n in (10, 7, 8)]
    assert numbers == [0, 2, UNMET]


@pytest.mark.parametrize(
    ("check", "roll", "choice"), [("morale", 2, None), ("reaction", 7, "adopt")]
)
def test_those_who_break_or_are_talked_round_in_mid_volley_do_not_shoot(check, roll, choice):
    table = Table(player("Al"), foe("Elf", missile="longbow", morale="heavy foot"), foe("Orc"))
    table.hold().until(p.AskAttack)
    table.do(c.CallCheck(check, table.ids("Elf")))
    table.answer(roll, choice=choice)
    assert table.play().shots("Elf") == []
