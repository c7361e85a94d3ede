"""Free deeds, named deeds, items and free rolls."""

import pytest
from msgspec.structs import replace

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.deed import Deed, Trial
from odd_tracker.domain.dice import D6, Throw, read_throw
from odd_tracker.domain.power import Effect, Power
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Step
from tests.rules.table import Table, ally, foe, player

ROPE = Deed("cuts the rope")
WAYS = pytest.mark.parametrize("way", ["guided", "miniatures", "steps"])


@WAYS
def test_a_free_deed_comes_up_in_its_sides_move_and_costs_the_attack(way):
    table = Table(player("Mab"), foe("Orc"), way=way).engage("Mab", "Orc")
    table.deed("Mab", ROPE)
    table.until(p.AskDeed, first="foes")
    assert table.now == (1, Step.SECOND_MOVE)
    assert table.facts(f.Did) == [f.Did(table.ids("Mab"), ROPE)]
    assert "Mab" not in table.play().strikers()
    assert not table.state.attempts


def test_a_deed_that_takes_no_time_leaves_the_attack():
    table = Table(player("Mab"), foe("Orc")).engage("Mab", "Orc")
    table.deed("Mab", replace(ROPE, quick=True))
    assert table.play().strikers() == ["Mab", "Orc"]
    assert len(table.facts(f.Did)) == 1


@pytest.mark.parametrize(("when", "step"), [("missiles", 5), ("melee", 6), ("spells", 8)])
def test_the_referee_can_name_its_step(when, step):
    table = Table(player("Mab"), foe("Orc"))
    table.deed("Mab", replace(ROPE, when=when))
    table.until(p.AskDeed)
    assert table.now == (1, step)


def test_a_deed_in_place_of_the_blow_that_is_asked_for_comes_up_at_once():
    table = Table(player("Mab"), foe("Orc")).engage("Mab", "Orc")
    table.until(p.AskAttack)
    table.deed("Mab", ROPE)
    assert isinstance(table.asked, p.AskDeed)
    assert table.play().strikers() == ["Orc"]


def test_one_who_has_struck_does_it_next_round():
    table = Table(player("Mab"), foe("Orc")).engage("Mab", "Orc")
    table.until(p.AskAttack)
    table.answer()
    table.deed("Mab", ROPE)
    table.until(p.AskDeed)
    assert table.now[0] == 2


def test_a_deed_is_lost_if_the_doer_has_fallen():
    table = Table(player("Mab"), player("Al"), foe("Orc"))
    table.deed("Mab", ROPE)
    table.do(c.Wound(table.ids("Mab"), 50))
    assert [fact.why for fact in table.play().facts(f.DeedLost)] == ["fallen"]
    assert not table.facts(f.Did)


def test_a_deed_can_be_taken_back():
    table = Table(player("Mab"), foe("Orc")).engage("Mab", "Orc")
    table.until(p.AskInitiative)
    table.deed("Mab", ROPE)
    table.do(c.Do(table.ids("Mab"), None))
    assert table.play().strikers() == ["Mab", "Orc"]


def test_rolls_and_wounds_at_its_card_are_the_doers():
    table = Table(player("Mab"), foe("Orc", ac=5), foe("Rat", hp=2))
    table.deed("Mab", ROPE)
    table.until(p.AskDeed)
    (rolled,) = table.do(c.RollDice(Trial(D6, 2), typed=2))
    assert (rolled.succeeded, rolled.secret, rolled.who) == (True, False, table.ids("Mab"))
    table.do(c.RollAttack(table["Orc"].id))
    assert table.attack.need == 8 - 1  # a sword against chain, from a Veteran
    table.answer(9)
    assert (table.hp("Orc"), type(table.asked)) == (20, p.AskDeed)
    (wounded,) = table.do(c.RollWound(table.ids("Orc", "Rat"), Throw(2, 6, 1)))
    assert (wounded.by, table.hp("Orc"), table.fate("Rat")) == (table["Mab"].id, 17, "slain")


def test_a_free_roll_is_the_referees_alone_and_must_be_possible():
    table = Table(player("Mab"), foe("Orc"))
    (rolled,) = table.do(c.RollDice(Trial(Throw(3))))
    assert (rolled.total, rolled.secret, rolled.succeeded) == (3, True, None)
    with pytest.raises(Refusal, match="19 cannot be rolled on 3d6"):
        table.do(c.RollDice(Trial(Throw(3)), typed=19))
    with pytest.raises(Refusal, match="limit is 1,000 dice"):
        read_throw("1001d6")


@WAYS
def test_a_potion_of_healing_heals_1d6_plus_1_and_is_used_up(way):
    table = Table(player("Brand", items="healing potion x2"), foe("Orc"), way=way)
    table.do(c.Wound(table.ids("Brand"), 10))
    table.deed("Brand", "potion of healing")
    assert table.until(p.AskDeed).dice == (Throw(1, 6, 1),)
    table.answer(4)
    assert (table.hp("Brand"), table["Brand"].sheet.items[0].count) == (15, 1)


def test_one_with_no_such_item_does_it_all_the_same():
    table = Table(player("Brand", items="potion of healing x0"), foe("Orc"))
    table.deed("Brand", "potion of healing")
    (did,) = table.play().facts(f.Did)
    assert (did.left, table["Brand"].sheet.items[0].count) == (None, 0)


def test_a_potion_is_carried_to_a_fallen_friend_but_not_past_an_enemy():
    table = Table(player("Al", behind=3), player("Bo"), foe("Orc"), zero_hp="down").hold()
    table.do(c.Wound(table.ids("Bo"), 20))
    table.deed("Al", "potion of healing", "Bo")
    table.play()
    assert (table.hp("Bo"), table.fate("Bo"), table.place("Al")) == (2, "fighting", 0)
    table.do(c.Place(table.ids("Bo"), 8))
    with pytest.raises(Refusal, match="Bo is out of Al's reach"):
        table.deed("Al", "potion of healing", "Bo")


@pytest.mark.parametrize(("place", "reached"), [(-2, True), (8, False), (-30, False)])
def test_a_captive_is_tied_up_within_a_move_and_not_past_an_enemy(place, reached):
    table = Table(player("Al"), foe("Orc"), foe("Gak"), zero_hp="down").hold()
    table.do(c.Wound(table.ids("Gak"), 20))
    table.do(c.Place(table.ids("Gak"), place))
    if reached:
        table.deed("Al", "tie up", "Gak")
        table.until(p.AskDeed)
        assert table.place("Al") == place
    else:
        with pytest.raises(Refusal, match="Gak is out of Al's reach"):
            table.deed("Al", "tie up", "Gak")


@pytest.mark.parametrize("earlier", ["hold", "stand-by"])
def test_one_who_was_told_to_stay_still_walks_into_range_to_throw_oil(earlier):
    table = Table(player("Al"), foe("Orc")).hold()
    table.order("Al", earlier)
    table.deed("Al", "throw oil", "Orc")
    table.play()
    assert table.place("Al") == 3 and not table.facts(f.DeedLost)


def test_a_deed_that_replaces_one_not_yet_begun_comes_in_the_same_round():
    table = Table(player("Al"), foe("Orc")).hold()
    table.deed("Al", Deed("kicks the table"))
    table.until(p.AskChoice)
    table.deed("Al", Deed("swings from the chain"))
    table.play()
    assert [did.deed.words for did in table.facts(f.Did, 1)] == ["swings from the chain"]


def test_another_potion_lasts_6_and_1d6_turns():
    table = Table(player("Brand", items="Potion of flying"), foe("Orc"))
    table.deed("Brand", table.tables.potion("potion of flying"))
    table.until(p.AskDeed)
    table.answer(3)
    assert table["Brand"].status.effects == (Effect("Potion of flying", until=1 + 90),)
    assert table.facts(f.Did)[0].left == 0


@WAYS
def test_thrown_oil_burns_again_at_the_next_rounds_end(way):
    hild, orc = player("Hild", items="3 flasks of oil"), foe("Orc", ac=2)
    table = Table(hild, orc, distance=1, way=way).hold()
    table.deed("Hild", "throw oil", "Orc")
    table.until(p.AskAttack)
    assert (table.now, table.attack.cell.column) == ((1, Step.MISSILES), "no armor")
    table.answer(12, 4)
    assert (table.hp("Orc"), table["Hild"].sheet.items[0].count) == (16, 2)
    table.until(p.AskUpkeep)
    assert table.now[0] == 2
    table.answer(5)
    assert (table.hp("Orc"), table["Orc"].status.effects) == (11, ())


def test_a_thrower_walks_into_range_and_cannot_throw_at_the_far_off():
    table = Table(player("Hild"), foe("Orc"), foe("Elf", behind=30), distance=8).hold()
    with pytest.raises(Refusal, match="Elf is out of Hild's reach"):
        table.deed("Hild", "throw oil", "Elf")
    table.deed("Hild", "throw oil", "Orc")
    assert table.until(p.AskAttack).attack.fire.inches == 3


@pytest.mark.parametrize(("traits", "hp"), [("", 20), ("undead, only silver", 16)])
def test_holy_water_harms_only_the_undead(traits, hp):
    table = Table(player("Wren"), foe("It", traits=traits), distance=2).hold()
    table.deed("Wren", "holy water", "It")
    table.until(p.AskAttack)
    table.answer(12, 4)
    assert (table.hp("It"), bool(table["It"].status.effects)) == (hp, hp < 20)


def test_poured_oil_is_crossed_only_on_an_order_and_burns_for_a_turn():
    table = Table(player("Hild"), foe("Orc"), foe("Ogre"))
    table.deed("Hild", "pour oil")
    table.play()
    assert not table["Hild"].pairs and table.place("Orc") == 1
    table.order("Ogre", "close", "Hild")
    table.play()
    assert (table.foes_of("Hild"), table.hp("Ogre"), table.hp("Orc")) == (["Ogre"], 19, 20)
    assert table.play(8).state.flames
    assert not table.play().state.flames


def grapple(way="guided"):
    table = Table(player("Al", level=4), player("Bo", behind=5), foe("Orc", 3), way=way)
    orcs = ("Orc 1", "Orc 2", "Orc 3")
    table.deed(orcs, "grapple", "Al")
    for roll in (12, 12, 2):
        while not (isinstance(table.asked, p.AskAttack) and table.asked.attempt):
            table.step()
        table.answer(roll)
    assert table.asked.dice == (Throw(2), Throw(4))
    assert table.hp("Al") == 20
    return table


@WAYS
def test_a_higher_roll_pins_for_as_long_as_anyone_holds(way):
    table = grapple(way)
    table.answer(12, 11)
    assert not table["Al"].able
    table.do(c.Wound(table.ids("Orc 1"), 50))
    assert not table["Al"].able
    table.do(c.Wound(table.ids("Orc 2"), 50))
    assert table["Al"].able


def test_a_tie_stops_his_weapon_and_is_rolled_again_next_round():
    table = grapple()
    table.answer(9, 9)
    assert table.until(p.AskDeed).dice == (Throw(2), Throw(4))
    assert table.now[0] == 2 and table["Al"].able and "Al" not in table.strikers(2)
    table.answer(9, 10)
    assert table["Al"].status.effects == ()


def test_the_thrown_off_share_the_difference_in_rounds_of_stun():
    table = grapple()
    table.answer(4, 9)
    stunned = [[e.until for e in table[f"Orc {n}"].status.effects] for n in (1, 2, 3)]
    assert stunned == [[1 + 3], [1 + 2], []]


@pytest.mark.parametrize(("roll", "fate"), [(25, "captured"), (26, "fighting")])
def test_subdual_is_tallied_and_rolled_for_at_the_rounds_end(roll, fate):
    table = Table(player("Al"), foe("Dragon", hd=6, hp=24))
    table.deed("Al", "subdue", "Dragon")
    table.until(p.AskAttack)
    table.answer(12, 6)
    assert table.hp("Dragon") == 24
    assert table.until(p.AskSubdual).need == 25
    table.answer(roll)
    assert table.fate("Dragon") == fate


def test_with_steps_only_the_wounds_of_step_6_are_the_tally():
    table = Table(player("Al"), foe("Dragon", hp=24), way="steps")
    table.deed("Al", "subdue", "Dragon")
    while table.now[1] != Step.MELEE:
        table.step()
    table.do(c.Wound(table.ids("Dragon"), 12))
    assert (table.hp("Dragon"), table.until(p.AskSubdual).need) == (24, 50)


def test_the_undead_cannot_be_subdued():
    table = Table(player("Al"), foe("Ghoul", traits="undead"))
    with pytest.raises(Refusal, match="only the living"):
        table.deed("Al", "subdue", "Ghoul")


def test_a_carrier_goes_at_half_move_and_makes_no_attack():
    table = Table(player("Al", move=12), player("Bo"), foe("Orc"), zero_hp="down")
    table.do(c.Wound(table.ids("Bo"), 20))
    table.deed("Al", "carry", "Bo")
    table.order("Al", "withdraw")
    table.play(2)
    assert (table.place("Al"), table.place("Bo")) == (-12, -12)
    assert table.strikers(1) == table.strikers(2) == ["Orc"]


def test_the_party_bleeds_to_minus_10_unless_bound_and_foes_are_slain():
    party = player("Al"), player("Bo"), player("Cy")
    table = Table(*party, foe("Orc", 2), zero_hp="bleeding").hold()
    table.do(c.Wound(table.ids("Bo", "Cy", "Orc 1"), 27))
    assert [table.fate(name) for name in ("Bo", "Cy", "Orc 1")] == ["down", "down", "slain"]
    table.play()
    table.deed("Al", "bind wounds", "Cy")
    assert table.play().fate("Bo") == "down"
    assert (table.play().fate("Bo"), table.fate("Cy")) == ("slain", "down")
    assert table["Cy"].status.overkill == 8


@pytest.mark.parametrize(("kind", "shots"), [("hold", 2), ("stand-by", 0)])
def test_one_who_stands_by_does_not_shoot_as_one_who_holds_does(kind, shots):
    table = Table(player("Al"), foe("Elf", missile="longbow"))
    table.order("Elf", kind)
    assert len(table.play().shots("Elf")) == shots


def test_one_who_stands_by_strikes_back():
    table = Table(ally("Al"), foe("Elf"))
    table.deed("Elf", "stand by")
    assert table.play().strikers() == ["Al", "Elf"]


def test_an_effect_can_heal_each_round():
    table = Table(player("Al"), foe("Orc")).hold()
    table.do(c.Wound(table.ids("Al"), 10))
    table.until(p.AskInitiative)
    balm = Effect("Balm", each_round=Throw(0, plus=2), heals=True)
    table.do(c.Afflict(Power("Balm", effect=balm, rounds=2), table.ids("Al")))
    assert table.play(5).hp("Al") == 16


def test_the_pinned_can_still_try_a_free_deed_but_not_throw():
    table = grapple()
    table.answer(12, 11)
    with pytest.raises(Refusal, match="no state"):
        table.deed("Al", "throw oil", "Orc 1")
    table.deed("Al", Deed("wriggles free"))
    assert table.until(p.AskDeed).attempt.who == table.ids("Al")
    table.do(c.Lift(table.ids("Al"), "Pinned"))
    assert table["Al"].able and not table["Orc 1"].status.holding


def test_a_throw_at_archers_who_will_not_come_nearer_is_refused_at_once():
    table = Table(player("Hild", move=3), foe("Elf", missile="longbow"), foe("Orc"), distance=8)
    with pytest.raises(Refusal, match="Elf is out of Hild's reach"):
        table.deed("Hild", "throw oil", "Elf")
    assert table.deed("Hild", "throw oil", "Orc")


@pytest.mark.parametrize(("rolls", "free"), [((5, 6), True), ((6, 5), False)])
def test_the_pinned_can_spend_a_round_to_have_the_grapple_rolled_again(rolls, free):
    table = grapple()
    table.answer(12, 11)
    table.play().deed("Al", "break free")
    assert table.until(p.AskDeed).dice == (Throw(2), Throw(4))
    table.answer(*rolls)
    assert (table["Al"].able, bool(table["Orc 2"].status.holding)) == (free, not free)
    with pytest.raises(Refusal, match="Nobody holds Bo"):
        table.deed("Bo", "break free")


def test_the_stunned_are_no_loss_for_morale():
    table = Table(player("Al"), foe("Orc", 3, morale="heavy foot")).hold()
    stun = Power("Stun", effect=Effect("Stunned", "stunned"), rounds=2)
    table.do(c.Afflict(stun, table.ids("Orc 1", "Orc 2")))
    assert table.play().facts(f.MoraleChecked) == []


def test_rolling_the_round_stops_for_a_free_deed():
    table = Table(player("Mab"), foe("Orc"), seed=1)
    table.deed("Mab", ROPE)
    table.do(c.Finish("round"))
    assert isinstance(table.asked, p.AskDeed)
    table.do(c.Finish("round"))
    assert table.now[0] == 2


def test_a_cure_is_logged_for_what_it_really_heals():
    table = Table(player("Al"), foe("Orc")).hold()
    table.do(c.Wound(table.ids("Al"), 1))
    table.deed("Al", "potion of healing")
    assert table.play().facts(f.Worked)[0].results[0].harm.amount == -1
