"""The opening, the steps, morale, reserves, the end, and the three ways of use."""

from itertools import product

import pytest
from msgspec.structs import replace

from odd_tracker.domain import commands as c
from odd_tracker.domain import facts as f
from odd_tracker.domain import prompts as p
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.hit_dice import read_hit_dice
from odd_tracker.domain.power import Effect, Power
from odd_tracker.domain.record import Refusal
from odd_tracker.rules import engine
from odd_tracker.rules.combat.losses import experience
from odd_tracker.rules.combat.morale import morale_plan
from tests.rules.table import Table, ally, foe, player


def opening(**options):
    table = Table(ally("A"), foe("Orc", weapon="pike"), foe("Rear", behind=20), **options)
    table.answer(choice="opening")
    return table


def test_a_fight_takes_two_sides():
    with pytest.raises(Refusal, match="add the foes"):
        Table(ally("A")).answer()


@pytest.mark.parametrize(
    ("scale", "dice", "surprised", "distance"),
    [
        ("dungeon", (3, 3), (), Throw(2, 4)),
        ("wilderness", (3, 6), (), Throw(4)),
        ("wilderness", (2, 3), ("party",), Throw(1, 3)),
        ("dungeon", (1, 2), ("party", "foes"), Throw(1, 3)),
    ],
)
def test_surprise_and_distance(scale, dice, surprised, distance):
    table = opening(scale=scale)
    assert table.answer(*dice)[0].surprised == surprised
    assert table.asked == p.AskDistance(distance)
    table.answer(distance.count + 1)
    assert table["Rear"].status.position - 20 == table["Orc"].status.position == distance.count + 1


@pytest.mark.parametrize(
    ("roll", "result"), [(5, "negative"), (6, "uncertain"), (8, "uncertain"), (9, "positive")]
)
def test_reactions(roll, result):
    table = opening()
    table.answer(choice="pass")
    table.answer(choice="pass")
    assert table.answer(roll)[0].result == result
    assert (table["Orc"].status.position, table.asked) == (6, p.AskInitiative())


@pytest.mark.parametrize(
    ("dice", "strikers"), [((3, 1), ["A"]), ((1, 3), ["Orc"]), ((1, 1), ["Orc", "A"])]
)
def test_only_the_other_side_acts_in_a_round_of_surprise(dice, strikers):
    table = opening()
    table.answer(*dice)
    assert table.play(2).strikers(1) == strikers
    assert {"A", "Orc"} <= set(table.strikers(2))


@pytest.mark.parametrize("choice", ["first", "wait"])
def test_the_right_side_moves_after_every_initiative(choice):
    for party, foes in product(range(1, 7), repeat=2):
        table = Table(ally("A"), foe("Orc"))
        table.answer()
        (rolled,) = table.answer(party, foes)
        if party == foes:
            assert (rolled.winner, table.asked) == (None, p.AskInitiative(tied=True))
        else:
            table.answer(choice=choice)
            mover = "party" if (party > foes) == (choice == "first") else "foes"
            assert (table.now, table.asked.side) == ((1, 3), mover)


def test_an_initiative_modifier():
    table = Table(ally("A"), foe("Orc"))
    table.do(c.ChangeSetup(replace(table.state.setup, initiative_modifiers=(0, 2))))
    table.answer()
    assert [table.answer(*dice)[0].winner for dice in ((5, 3), (4, 3))] == [None, "foes"]


def test_a_round_with_everything_in_it_comes_in_order():
    table = Table(
        ally("Mage", behind=1, **{"class": "magic-user"}),
        ally("Archer", missile="longbow", behind=1),
        ally("A"),
        foe("Troll", traits="regenerate", morale="heavy foot"),
        foe("Slow", move=1, behind=14.6),
        foe("Late", arrives=2),
    )
    table.cast("Mage", "Light")
    table.do(c.Wound(table.ids("Troll"), 15))
    table.do(c.Afflict(Power("Fog", effect=Effect("Fog"), rounds=1), table.ids("A")))
    table.answer()
    table.answer(6, 1)
    seen = []
    while table.now[0] == 1:
        seen.append(f"{table.now[1]:d} {type(table.asked).__name__[3:]}")
        table.answer()
    assert ", ".join(seen) == (
        "1 Choice, 2 Spells, 3 Moves, 4 Moves, 5 Attack, 6 Attack, 6 Attack, 7 Attack, "
        "8 Power, 8 Regeneration, 8 Expiry, 8 Morale, 8 Arrivals"
    )


def test_finishing_a_run_a_step_and_a_round():
    table = Table(ally("A", 2), foe("Orc", 2))
    table.until(p.AskAttack)
    assert table.striker == "A 1"
    assert len(table.do(c.Finish("run"))) == 2
    assert len(table.do(c.Finish("step"))) == 2
    table.answer(6, 1)
    assert len(table.do(c.Finish("round"))) == 1 + 4
    assert table.now == (3, 1)


def test_passing_and_skipping():
    table = Table(ally("Ogre", hd=4), foe("Orc", 2))
    table.until(p.AskMoves)
    table.answer(choice="pass")
    assert table["Ogre"].status.position == 0
    table.until(p.AskAttack)
    assert engine.outlook(table.state, table.tables).blows == 6
    table.answer(choice="pass")
    assert table.answer(choice="miss")[0].roll is None
    table.do(c.Skip())
    assert (table.strikers(), table.now) == (["Orc 2"], (2, 1))


def slay(table, *numbers):
    table.do(c.Wound(table.ids(*(f"Orc {n}" for n in numbers)), 20))
    return table


def checks(table):
    return [(fact.check.lost, fact.check.need) for fact in table.facts(f.MoraleChecked)]


@pytest.mark.parametrize(
    ("morale", "lost", "expected"),
    [
        ("heavy foot", 3, []),
        ("heavy foot", 4, [(4, 7)]),
        ("light foot", 3, [(3, 8)]),
        ("light foot +2", 3, [(3, 6)]),
        ("mounted knights", 6, [(6, 4)]),
        ("ML 9", 4, [(4, 5)]),
        ("never", 11, []),
    ],
)
def test_when_a_group_checks_morale(morale, lost, expected):
    table = Table(player("A"), foe("Orc", 12, morale=morale)).hold()
    assert checks(slay(table, *range(1, lost + 1)).play()) == expected


@pytest.mark.parametrize(
    ("losses", "expected"), [(([1, 2], [3], [4], [5]), [2, 4]), (([1, 2, 3, 4], [5]), [4])]
)
def test_a_group_checks_once_more_at_twice_the_fraction(losses, expected):
    table = Table(player("A"), foe("Orc", 6, morale="heavy foot +5")).hold()
    assert [check.lost for check in morale_plan(table.state, table.tables)] == [2]
    for numbers in losses:
        slay(table, *numbers).play()
    assert [lost for lost, _ in checks(table)] == expected


@pytest.mark.parametrize(
    ("dice", "choice", "fate"),
    [
        ((7,), None, "fighting"),
        ((6,), None, "fled"),
        ((), "pass", "fighting"),
        ((), "flee", "fled"),
        ((), "surrender", "captured"),
    ],
)
def test_sleepers_count_as_lost_and_a_rout_ends_the_fight(dice, choice, fate):
    table = Table(player("A"), foe("Orc", 3, morale="heavy foot"))
    table.do(c.Afflict(table.power("Sleep"), table.ids("Orc 1")))
    table.until(p.AskMorale)
    table.answer(*dice, choice=choice)
    assert [table.fate(f"Orc {n}") for n in (1, 2, 3)] == ["fighting", fate, fate]
    assert isinstance(table.asked, p.FightOver) == (fate != "fighting")


@pytest.mark.parametrize(
    ("wound", "morale", "expected"), [(9, True, []), (10, True, [(10, 7)]), (10, False, [])]
)
def test_a_lone_hireling_checks_at_half_and_a_player_never(wound, morale, expected):
    party = player("A", morale="heavy foot"), ally("Hireling", morale="heavy foot")
    table = Table(*party, foe("Orc"), morale=morale)
    table.do(c.Wound(table.ids("A", "Hireling"), wound))
    assert checks(table.play()) == expected


@pytest.mark.parametrize(("choice", "round_"), [(None, 3), ("pass", 4)])
def test_reserves_keep_the_fight_open_and_arrive_in_their_round(choice, round_):
    table = Table(player("A"), foe("Orc", arrives=3))
    table.until(p.AskArrivals)
    table.answer(choice=choice)
    table.until(p.AskAttack)
    assert table.now == (round_, 6)


def test_reserves_on_the_referees_word():
    table = Table(player("A"), foe("Orc"), foe("Late", arrives=2)).hold().play()
    table.do(c.SetFate(table.ids("Late"), "reserve"))
    with pytest.raises(Refusal, match="round 3 or later"):
        table.do(c.HoldInReserve(table.ids("Orc"), 2))
    assert table.play(2).fate("Late") == "reserve"
    assert table.do(c.SetFate(table.ids("Late"), "fighting")) == [f.Arrived(table.ids("Late"), 4)]


@pytest.mark.parametrize(
    ("hd", "points"), {"1/2": 50, "1-1": 50, "1": 100, "1+1": 200, "2-1": 200, "4+1": 500}.items()
)
def test_experience(hd, points):
    assert experience(read_hit_dice(hd)) == points


def test_the_reckoning_and_its_award():
    table = Table(player("A"), player("B"), player("C"), ally("D"), foe("Orc", 3, hd=2)).play()
    for name, fate in {
        "C": "slain",
        "Orc 1": "slain",
        "Orc 2": "fled",
        "Orc 3": "captured",
    }.items():
        table.do(c.SetFate(table.ids(name), fate))
    reckoned = table.asked.reckoned
    assert (reckoned.experience, reckoned.fled_experience) == (400, 200)
    assert table.names(reckoned.slain) == ["C", "Orc 1"]
    table.do(c.Award(table.ids("C"), 1))
    table.do(c.Award(reckoned.sharers, 401))
    assert [table[name].status.experience for name in "ABC"] == [200, 200, 0]
    assert table.asked.awarded


def test_the_referee_can_end_and_resume_a_fight():
    table = Table(ally("A"), foe("Orc"))
    asked = table.until(p.AskAttack)
    table.do(c.EndFight())
    with pytest.raises(Refusal, match="over"):
        table.answer()
    table.do(c.Resume())
    assert table.asked == asked


def test_a_fight_that_nobody_attends_is_undecided_after_100_rounds():
    table = Table(ally("A"), foe("Orc"), seed=1).hold().hold("party")
    table.do(c.PlayOn())
    assert (table.now[0], table.asked.outcome) == (100, "undecided")


def test_with_miniatures_the_referee_says_who_moved_and_the_range():
    table = Table(player("A", missile="longbow"), foe("Orc"), way="miniatures", distance=99)
    assert table.until(p.AskAttack).attack.fire.inches is None
    assert table.attack.need == 6
    table.aim("A", band="long")
    table.answer()
    assert (table.now, table.attack.need) == ((1, 7), 7)
    table.answer()
    table.order("Orc", "close", "A")
    assert (table.play().shots("A", 2), table.strikers(2)) == ([4], ["Orc", "A"])
    table.do(c.Part(table.ids("A")))
    assert table.play().strikers(3) == []


def test_steps_only_goes_forth_and_back_and_rolls_nothing():
    table = Table(ally("A", missile="longbow"), foe("Orc"), way="steps")
    table.until(p.AskStep)
    table.do(c.Back())
    assert table.asked == p.AskInitiative()
    steps = [table.until(p.AskStep).step]
    while table.answer() == [] and table.now[0] == 1:
        steps.append(table.asked.step)
    assert steps == [2, 3, 4, 5, 6, 7, 8]
    assert table.facts(f.Attacked | f.Moved) == []
    with pytest.raises(Refusal, match="Undo"):
        table.do(c.Back())


def test_the_way_can_change_in_mid_melee():
    table = Table(ally("A"), foe("Orc"))
    table.until(p.AskAttack)
    table.answer()
    for way, asked in (("steps", p.AskStep), ("miniatures", p.AskAttack), ("guided", p.AskAttack)):
        table.do(c.ChangeSetup(replace(table.state.setup, way=way)))
        assert isinstance(table.asked, asked)
    assert table.play().strikers() == ["A", "Orc"]
