"""Experience, shares and levels."""

import pytest

from odd_tracker.domain import commands as fight
from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign import facts as f
from odd_tracker.domain.campaign import prompts as p
from odd_tracker.domain.campaign.result import FightResult
from odd_tracker.domain.campaign.state import Overcome
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.hit_dice import HitDice
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Abilities
from tests.campaign.company import ALDOUS, ILSE, PORTER, WREN, company, facts, member, recruit


def home(campaign, *before, **how):
    campaign.run(c.AllOf((c.SetOut(), *before)))
    return facts(campaign.run(c.GoHome(**how)), f.WentHome)[0]


def earned(fact):
    return {one.who: one.earned for one in fact.earnings}


def slew(*overcome):
    return c.Carry("a fight", "", FightResult("party", rounds=1, turns=1, overcome=overcome))


@pytest.mark.parametrize(("rule", "points"), [("scaled", 7700 * 7 // 8), ("flat", 7700)])
def test_a_superhero_alone_takes_7000_gold_from_a_troll(rule, points):
    campaign = company((recruit("Brand", class_="fighting-man", level=8),), experience=rule)
    fact = home(campaign, slew(Overcome("Troll", HitDice(6, 3))), c.TakeLoot(gold=7000))
    assert (fact.for_monsters, fact.for_loot, earned(fact)) == (700, 7000, {1: points})
    assert campaign.state.members[1].experience == 120_000 + points
    assert (campaign.state.loot, campaign.state.overcome) == ({}, {})
    assert campaign.prompt() == p.AskSetOut(1)


def test_a_hireling_takes_half_a_share_and_unguarded_gold_goes_by_the_dungeons_level():
    fact = home(company(), c.TakeLoot("a chest", 800, 500, 2500))
    assert (fact.for_loot, fact.shares) == (900, 4.5)
    assert earned(fact) == {1: 200 // 4, 2: 200 // 2, 3: 200 // 2, 4: 200, 5: 100}


def test_shares_can_be_changed_and_the_lost_and_benched_have_none():
    before = (c.TakeLoot(gold=100), c.Lose((WREN,), None), c.Bench((3,)))
    fact = home(company(experience="flat"), *before, shares={PORTER: 0, ILSE: 2, WREN: 1})
    assert earned(fact) == {ALDOUS: 33, ILSE: 66}


def test_nobody_rises_more_than_one_level_and_the_new_hit_die_can_be_typed():
    campaign = company((recruit("Ilse", class_="fighting-man", hp=5),))
    (earning,) = home(campaign, c.TakeLoot(gold=50_000)).earnings
    assert (earning.experience, earning.capped) == (3999, True)
    # From 1+1 hit dice to 2.
    assert campaign.prompt() == p.AskLevel(1, "fighting-man", 2, Throw(1, plus=-1))
    campaign.run(fight.Answer((5,)))
    sheet = member(campaign, 1).sheet
    assert (sheet.level, sheet.hit_dice, sheet.hp) == (2, HitDice(2), 9)
    assert campaign.prompt() == p.AskSetOut(1)


def test_a_level_that_is_put_off_comes_with_the_next_award():
    campaign = company((recruit("Ilse", class_="fighting-man", hp=5),))
    home(campaign, c.TakeLoot(gold=2000))
    campaign.run(fight.Answer(choice="pass"))
    assert campaign.prompt() == p.AskSetOut(1)
    home(campaign, c.TakeLoot(gold=1))
    assert campaign.prompt().level == 2


def with_sheet(one, **fields):
    return (replace(one, sheet=replace(one.sheet, **fields)),)


def test_the_prime_requisite_and_constitution_count():
    scores = Abilities(strength=15, constitution=15)
    campaign = company(with_sheet(recruit("Ilse", class_="fighting-man", hp=5), abilities=scores))
    assert earned(home(campaign, c.TakeLoot(gold=1999))) == {1: 2198}
    campaign.run(fight.Answer((5,)))
    assert member(campaign, 1).sheet.hp == 5 + (5 + 1) - 1


def test_an_elf_earns_and_rises_in_the_class_that_it_has_picked():
    elf = recruit("Ilse", class_="fighting-man", level=3, hp=12)
    campaign = company(with_sheet(elf, magic_level=1, abilities=Abilities(18, 7)))
    campaign.run(fight.Edit((1,), {"earns as": "magic-user"}))
    assert earned(home(campaign, c.TakeLoot(gold=3000))) == {1: 2700}
    campaign.run(fight.Answer())
    sheet, kept = member(campaign, 1).sheet, campaign.state.members[1]
    assert (sheet.levels, sheet.hp) == ({"fighting-man": 3, "magic-user": 2}, 12)
    assert (kept.experience, kept.other_experience) == (4000, 2700)
