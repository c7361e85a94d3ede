import csv
from pathlib import Path

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from odd_tracker.domain.commands import SetMark
from odd_tracker.domain.dice import D6, Throw
from odd_tracker.domain.hit_dice import HitDice
from odd_tracker.report.explain.odds import first_blows, row
from odd_tracker.rules.analysis.odds import hits_to_kill, odds, spread
from tests.rules.table import Table, ally, foe, player

# As published by Daniel R. Collins (danielrcollins1/PackingProblem).
PUBLISHED = list(csv.reader(Path(__file__).with_name("hits-to-kill.csv").read_text().split()))[1:]


def odds_of(table, armory=False):
    return odds(table.state, table.tables, 1, 2, armory)


@pytest.mark.parametrize(("dice", "mean"), PUBLISHED)
def test_hits_to_kill_agree_with_the_published_figures(dice, mean):
    assert f"{hits_to_kill(D6, HitDice(int(dice))):.6f}" == mean


@pytest.mark.parametrize("hp", range(1, 8))
def test_hits_to_kill_known_hit_points(hp):
    assert hits_to_kill(D6, hp) == approx((7 / 6) ** (hp - 1))


def test_rolled_hit_points_are_at_least_one():
    assert hits_to_kill(D6, HitDice(1, -1)) == approx(
        sum((7 / 6) ** n for n in (0, 0, 1, 2, 3, 4)) / 6
    )


@given(
    st.builds(Throw, st.integers(1, 4), st.integers(1, 8), st.integers(-6, 6)),
    st.integers(1, 40),
    st.sampled_from([1, 0.5]),
)
def test_damage_spreads_as_icepool_says(throw, most, share):
    rolled = throw.count @ icepool.d(throw.sides) + throw.plus
    dealt = rolled.map(lambda roll: min(most, max(1, roll if share == 1 else roll // 2)))
    found = {amount: p for amount, p in enumerate(spread(throw, most, share)) if abs(p) > 1e-12}
    assert found == approx({amount: float(dealt.probability(amount)) for amount in dealt})


def test_an_ogre_against_a_man_in_chain():
    found = odds_of(Table(foe("Ogre", hd="4+1", weapon="club"), ally("Man", ac=5, hp=1)))
    best = found.attacker.best  # needs 8, 8, 8 and 7
    assert best.damage == approx((3 * 15 + 21) / 36 * 3.5)
    assert best.hits == approx(1)
    assert best.rounds == approx(1 / (1 - (21 / 36) ** 3 * 15 / 36))
    assert row(best)[:3] == ("Club (3)", "8+ ×3, 7+", "42%, 58%")


def test_rounds_to_kill_with_one_attack_are_the_hits_over_the_chance():
    best = odds_of(Table(foe("Orc"), ally("Man", ac=4, hp=5), attack="d20")).attacker.best
    assert (best.damage, best.rounds) == approx((0.3 * 3.5, (7 / 6) ** 4 / 0.3))


def test_each_weapon_has_its_own_need_and_first_blow():
    dwarf = ally("Dwarf", weapon="battle axe, dagger, sword", missile="hand axe")
    table = Table(foe("Gak", ac=6, weapon="mace", hp=4), dwarf)
    found = odds_of(table)
    assert [(r[0], r[1], r[5]) for r in map(row, found.defender.every[:3])] == [
        ("Battle axe (5)", "8+", "opening"),
        ("Dagger (1)", "8+", "later"),
        ("Sword (4)", "9+", "never"),
    ]
    assert [row(shot)[0] for shot in found.defender.every[3:]] == [
        f"Hand axe, {band}" for band in ("close", "medium", "long")
    ]
    lacking = [row(one)[0] for one in odds_of(table, True).defender.every if not one.carried]
    assert "Pike (12) *" in lacking
    assert "Sword (4) *" not in lacking
    table.do(SetMark(table.ids("Dwarf"), "above", 1))
    from_above = [row(one)[5] for one in odds_of(table).defender.every[:3]]
    assert from_above == ["opening", "always", "always"]


def test_a_melee_under_way_says_how_it_stands():
    table = Table(foe("Orc"), ally("Man")).engage("Man", "Orc")
    told = dict(first_blows(odds_of(table), table.state))
    assert told["Opening round"].startswith("Orc strikes first")
    assert told["In their melee now"].startswith("Man strikes first")


def test_a_fantastic_strike_is_the_best_where_it_deals_more():
    found = odds_of(Table(player("Warrior", level=2), foe("Ghoul", hd=2, ac=6))).attacker
    assert [one.damage for one in found.every] == approx([10 / 36 * 3.5, 10 / 36 * 7])
    assert row(found.best)[0] == "Fantastic strike"
    killing = Table(player("Warrior", level=2), foe("Ghoul", hd=2, ac=6), fantastic_strike="kill")
    assert (odds_of(killing).attacker.best.hits, odds_of(killing).attacker.best.rounds) == approx(
        (1, 3.6)
    )


def test_wards_stop_or_halve():
    found = odds_of(
        Table(ally("Man", weapon="sword, silver dagger"), foe("Wight", traits="only silver"))
    )
    assert row(found.attacker.every[0])[3:5] == ("no harm", "never")
    assert found.attacker.every[1].damage == approx(26 / 36 * 3.5)
    halved = odds_of(Table(ally("Man"), foe("Mummy", traits="half damage"))).attacker.best
    assert halved.damage == approx(21 / 36 * (1 + 1 + 1 + 2 + 2 + 3) / 6)
