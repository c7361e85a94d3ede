"""Moves, missiles and standing orders."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.combatant import Order
from odd_tracker.domain.record import Refusal
from odd_tracker.rules import engine
from tests.rules.table import Table, ally, foe, player


def place(table, name):
    return table[name].status.position


def targets(table, round_=1):
    return table.names(fact.attack.target for fact in table.facts(f.Attacked, round_))


def test_goblins_who_close_from_20_feet_are_shot_at_10():
    table = Table(ally("Archer", missile="longbow"), foe("Goblin", move=6), distance=2)
    assert table.until(p.AskAttack, first="foes").attack.fire.inches == 1


def test_a_mover_slain_halfway_falls_there_and_starts_no_melee():
    table = Table(ally("Archer", missile="longbow"), foe("Orc", hp=2), foe("Far", behind=40))
    table.until(p.AskAttack, first="foes")
    table.answer(12, 2)
    assert (place(table, "Orc"), table["Archer"].pairs) == (3, ())


def test_a_pass_through_shot_gives_up_the_move_and_a_move_gives_up_the_shot():
    table = Table(ally("A", missile="javelin"), foe("Orc", move=2)).play(first="foes")
    assert (table.shots("A"), place(table, "A")) == ([3], 0)
    table = Table(ally("A", missile="javelin", move=1), foe("Orc")).play(first="party")
    assert (table.shots("A"), table.foes_of("A")) == ([], ["Orc"])


@pytest.mark.parametrize(
    ("level", "named", "met"), [(1, 8, 1), (4, 8, 4), (1, 3, 3)], ids=["man", "hero", "picked out"]
)
def test_one_who_closes_on_a_whole_troop_meets_one_for_each_attack(level, named, met):
    table = Table(player("Al", level=level), foe("Orc", 8)).hold()
    table.order("Al", "close", *(f"Orc {n + 1}" for n in range(named)))
    assert len(table.play().foes_of("Al")) == met


@pytest.mark.parametrize("way", ["guided", "miniatures"])
def test_blows_go_to_the_foe_that_was_named_though_another_came_first(way):
    table = Table(player("Al"), foe("Orc"), foe("Gak"), way=way, distance=0).hold()
    table.order("Al", "close", "Gak")
    table.engage("Orc", "Al").play()
    own = [blow.target for blow in table.blows() if blow.striker == table["Al"].id]
    assert table.names(own) == ["Gak"]


def test_a_prisoner_fights_only_when_it_alone_is_told_to():
    table = Table(player("Al"), ally("Gak", traits="prisoner"), foe("Orc"))
    table.do(c.GiveOrder(table.ids("Al", "Gak"), Order("close")))
    assert table["Al"].status.order and not table["Gak"].status.order
    table.order("Gak", "close")
    assert table["Gak"].status.order


def test_an_archer_keeps_its_shots_for_the_foe_that_it_was_told_to_shoot():
    table = Table(ally("Al"), ally("Ilse", missile="longbow", behind=1), foe("Orc"), foe("Gak"))
    table.hold("party").order("Gak", "hold")
    table.order("Ilse", "shoot", "Gak")
    table.play(first="foes")
    shots = [fact.attack for fact in table.facts(f.Attacked) if fact.attack.fire]
    assert table.names(shot.target for shot in shots) == ["Gak", "Gak"]
    assert table.shots("Ilse") == [5, 7]


def test_an_archer_who_is_charged_shoots_its_attacker_whatever_it_was_told():
    table = Table(ally("Ilse", missile="longbow"), foe("Orc"), foe("Gak")).hold()
    table.order("Orc", "close", "Ilse")
    table.order("Ilse", "shoot", "Gak")
    assert table.names([table.until(p.AskAttack, first="foes").attack.target]) == ["Orc"]


def test_one_who_moves_and_cannot_shoot_its_target_says_why():
    table = Table(ally("Al"), ally("Ilse", missile="longbow"), foe("Ogre"), foe("Gak")).hold()
    table.order("Al", "close", "Ogre")
    table.order("Ilse", "withdraw", "Ogre", to=-2, missile="longbow")
    table.play()
    assert table.facts(f.Hindered) == [f.Hindered(table.ids("Ilse"), "target in melee")]


def test_only_a_split_mover_can_split_move():
    with pytest.raises(Refusal, match="split-move trait"):
        Table(ally("A", missile="longbow"), foe("Orc")).order("A", "split-move")


@pytest.mark.parametrize(
    ("melee_range", "distance", "engaged"),
    [(3, 9, True), (3, 9.5, False), (0, 7, False), (0, 6, True)],
)
def test_a_closer_is_in_melee_if_it_ends_within_melee_range(melee_range, distance, engaged):
    table = Table(
        player("A"), foe("Orc", move=6), distance=distance, melee_range=melee_range
    ).play()
    assert (bool(table["A"].pairs), place(table, "Orc")) == (engaged, distance - 6)


def test_standing_within_melee_range_starts_nothing():
    assert Table(player("A"), foe("Orc"), distance=1).hold().play(2).facts(f.Attacked) == []


def test_a_front_rank_screens_the_rear():
    table = Table(player("Front"), player("Rear", behind=1), foe("Orc"))
    table.order("Orc", "close", "Rear")
    assert table.play().foes_of("Orc") == ["Front"]


@pytest.mark.parametrize(
    ("party", "frontage", "engaged"), [(1, "open", 6), (4, 1, 1), (4, 3, 3), (4, "open", 10)]
)
def test_frontage_and_six_on_one(party, frontage, engaged):
    table = Table(ally("Man", party), foe("Orc", 10), frontage=frontage).play(2, first="foes")
    assert len([name for name in table.strikers(2) if "Orc" in name]) == engaged


def test_the_hidden_take_up_room_in_a_doorway():
    table = Table(player("A"), player("B"), foe("Lurker"), foe("Orc"), frontage=1)
    table.do(c.SetMark(table.ids("Lurker"), "hidden", 1))
    table.engage("Lurker", "A").order("A", "close", "Orc")
    assert table.play().foes_of("Orc") == []


def test_whoever_held_the_doorway_goes_on_holding_it():
    table = Table(player("A"), player("B"), foe("Orc", 2), frontage=1).engage("Orc 1", "B").play()
    table.do(c.Wound(table.ids("Orc 1"), 20))
    assert table.play(first="foes").foes_of("Orc 2") == ["B"]


def test_withdrawing_ends_the_pair_and_the_second_shot():
    table = Table(ally("Archer", missile="longbow"), foe("Orc")).engage("Orc", "Archer")
    table.order("Orc", "withdraw", to=5)
    table.play(first="party")
    assert (place(table, "Orc"), table["Orc"].pairs, table.shots("Archer")) == (5, (), [4, 5])


def test_no_second_shot_after_melee():
    table = Table(ally("Archer", missile="longbow"), foe("Orc", hp=1), foe("Far", behind=5)).hold()
    table.engage("Archer", "Orc").until(p.AskAttack)
    table.answer(12, 1)
    assert table.now == (2, 1)


@pytest.mark.parametrize("missile", ["heavy crossbow", "arquebus"])
def test_slow_missiles_shoot_every_other_round(missile):
    table = Table(ally("A", missile=missile), foe("Orc")).hold().play(3)
    assert [table.shots("A", round_) for round_ in (1, 2, 3)] == [[5], [], [5]]


@pytest.mark.parametrize(
    ("missile", "shots"), [("longbow x3", 3), ("longbow x0", 0), ("longbow", 6)]
)
def test_arrows_are_counted_only_where_a_count_was_given(missile, shots):
    table = Table(player("A", missile=missile), foe("Orc")).hold().play(3)
    assert len(table.facts(f.Attacked)) == shots


def test_a_thrown_weapon_is_gone_and_another_is_drawn():
    table = Table(player("A", weapon="spear, sword", missile="spear"), foe("Orc")).play()
    assert [fact.attack.weapon for fact in table.facts(f.Attacked)] == ["spear", "sword", "sword"]


@pytest.mark.parametrize(("allowed", "steps"), [(False, []), (True, [5, 7])])
def test_fire_into_melee(allowed, steps):
    table = Table(ally("A"), ally("Archer", missile="longbow"), foe("Orc"), fire_into_melee=allowed)
    assert table.engage("A", "Orc").play().shots("Archer") == steps


@pytest.mark.parametrize(
    ("inches", "cover", "need"), [(7, 0, 5), (7.5, 0, 6), (21, 0, 7), (7, 2, 7)]
)
def test_range_bands_and_cover(inches, cover, need):
    table = Table(player("A", missile="longbow"), foe("Orc"), distance=inches).hold()
    table.do(c.SetMark(table.ids("Orc"), "cover", cover))
    assert table.until(p.AskAttack).attack.need == need


def test_a_volley_is_simultaneous():
    table = Table(ally("A", missile="longbow", hp=1), foe("B", missile="longbow", hp=1))
    table.until(p.AskAttack)
    table.answer(12, 1)
    table.aim("B", modifier=1)
    assert table.striker == "B"
    table.answer(4, 1)
    assert table.asked.outcome == "draw"


def test_a_shot_at_one_who_fell_to_the_same_volley_is_wasted():
    table = Table(ally("A", 2, missile="longbow"), foe("Orc", hp=1), foe("Far", behind=40)).hold()
    table.until(p.AskAttack)
    assert [fact.result for fact in table.answer(12, 1)] == ["hit", "wasted"]


def test_fire_is_spread_nearest_first_and_a_ruling_keeps_its_target():
    table = Table(ally("A", 3, missile="sling"), foe("Rear", behind=1), foe("Front")).hold()
    table.until(p.AskAttack)
    table.answer()
    table.aim("A 2", band="close", modifier=1, ruled=True)
    assert table.attack.need == 5
    assert targets(table.play()) == ["Front", "Rear", "Front"]


def test_an_order_to_shoot_names_the_target():
    table = Table(ally("A", missile="longbow"), foe("Front"), foe("Rear", behind=1)).hold()
    table.order("A", "shoot", "Rear")
    assert targets(table.play()) == ["Rear", "Rear"]


def test_a_target_placed_out_of_range_is_not_shot_at():
    table = Table(player("A", missile="sling"), foe("Orc")).hold()
    table.until(p.AskAttack)
    table.do(c.Place(table.ids("Orc"), 40))
    assert table.now == (2, 1)


def test_one_in_melee_is_offered_no_shot():
    table = Table(ally("A", 2, missile="longbow"), foe("Orc", 2)).hold().engage("A 1", "Orc 1")
    table.until(p.AskAttack)
    assert engine.open_attacks(table.state, table.tables, table["A 1"].id) == []
    assert len(engine.open_attacks(table.state, table.tables, table["A 2"].id)) == 1


def test_archers_pass_over_plate_while_there_is_a_fair_mark():
    table = Table(ally("A", 2, missile="sling"), foe("Knight", ac=2), foe("Page"), distance=5)
    assert targets(table.hold().play()) == ["Page", "Page"]


@pytest.mark.parametrize(("ac", "end"), [(9, 0), (4, 10), (2, 10)])
def test_an_archer_with_no_fair_shot_comes_to_close_range(ac, end):
    table = Table(ally("A", missile="short bow"), foe("Orc", ac=ac), distance=15).hold().play()
    assert place(table, "A") == end


def test_a_weapon_is_thrown_at_ones_own_attacker():
    table = Table(player("A"), player("B", missile="hand axe"), foe("Orc", 2), distance=4).play()
    assert targets(table)[0] == table.foes_of("B")[0] == "Orc 2"


@pytest.mark.parametrize(("traits", "end"), [("split-move, mounted", 13), ("split-move", 6)])
def test_split_movers_stop_short_and_riders_beyond_a_charge(traits, end):
    archer = foe("Archer", missile="horsebow", move=24, traits=traits)
    table = Table(player("A", move=9), archer, distance=20).play()
    assert (place(table, "Archer"), table.shots("Archer")) == (end, [4])


def test_closers_spread_out_and_one_with_several_attacks_prefers_normal_men():
    table = Table(player("Hero", level=4), player("Man", count=5), foe("Ogre", hd=4), foe("Orc", 2))
    table.play(first="foes")
    assert table.foes_of("Ogre") == ["Man 1", "Man 2", "Man 3", "Man 4"]
    assert table.foes_of("Orc 1") + table.foes_of("Orc 2") == ["Hero", "Man 5"]


def test_a_magic_user_holds_while_a_friend_fights():
    mage = ally("Mage", **{"class": "magic-user"})
    assert place(Table(mage, ally("A"), foe("Orc")).hold().play(), "Mage") == 0
    assert Table(mage, foe("Orc")).hold().play().foes_of("Mage") == ["Orc"]


def test_player_characters_hold_until_ordered_unless_nobody_attends():
    table = Table(player("A"), player("B"), foe("Orc"), seed=1).hold()
    table.order("B", "hold")
    assert table.until(p.AskMoves).moves == ()
    assert table.play().foes_of("Orc") == []
    table.do(c.PlayOn(1))
    assert table.foes_of("Orc") == ["A"]


def test_a_player_character_turns_to_the_next_foe_and_draws_no_fire():
    table = Table(player("A"), foe("Orc"), foe("Archer", missile="short bow")).hold()
    table.engage("A", "Orc").play()
    table.do(c.Wound(table.ids("Orc"), 20))
    assert (table.play().foes_of("A"), table.shots("Archer", 2)) == (["Archer"], [])


def test_hirelings_wait_for_the_player_characters():
    table = Table(player("A"), ally("Hireling"), foe("Orc")).hold()
    assert place(table.play(), "Hireling") == 0
    table.order("A", "close", "Orc")
    assert table.play().foes_of("Orc") == ["A", "Hireling"]
