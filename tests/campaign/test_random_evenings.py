"""Any command at any time, with real dice and fights that are fought out."""

from contextlib import suppress
from random import Random

import pytest

from odd_tracker.domain import commands as fight
from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign import prompts as p
from odd_tracker.domain.campaign.state import Watch
from odd_tracker.domain.dice import RolledDice, Throw
from odd_tracker.domain.options import Options
from odd_tracker.domain.power import Casting
from odd_tracker.domain.record import Refusal
from odd_tracker.model.campaign import Campaign
from odd_tracker.rules.referee.visits import members_in
from tests.campaign.company import PARTY, founded, started


def any_command(rng, campaign):
    tables, everyone = campaign.tables, list(campaign.state.members)
    who = tuple(rng.sample(everyone, min(len(everyone), rng.randint(1, 2)))) or (1,)
    power = rng.choice([*tables.powers.values(), *(spell.power for spell in tables.spells)])
    return rng.choice(
        [
            *[fight.Answer()] * 12,
            *[c.Restore(), c.Raise(who), c.Meet()] * 2,
            fight.Answer((rng.randint(0, 7),)),
            fight.Answer(choice="pass"),
            c.Join((rng.choice(PARTY),)),
            c.Bench(who, rng.random() < 0.3),
            c.Lose(who, rng.choice([None, "missing"])),
            c.March(who, rng.randint(1, 4)),
            c.Supply(who[0], rng.choice(["torch", "arrows", "oil"]), rng.randint(-2, 4)),
            c.Prepare(who[0], ("Sleep", "Bless")),
            c.PassTurns(rng.choice(["rested", "waited"]), rng.randint(1, 8)),
            c.Kindle(rng.choice(["torch", "lantern"])),
            c.Try(rng.choice(["door", "listen", "search", "trap"]), rng.choice([who, ()])),
            c.ChangeWatch(Watch(rng.randint(0, 2), 5, rng.randint(1, 5), rng.random() < 0.3)),
            c.PassDays(rng.randint(1, 3)),
            c.TakeLoot(gold=rng.randint(1, 9000)),
            c.GoHome(),
            fight.Dismiss(who[:1]),
            fight.Edit(who, {rng.choice(["hp", "level", "wounds", "name", "share"]): "3"}),
            fight.RollWound(who, Throw(1), rng.random() < 0.5),
            fight.Do(who, rng.choice(list(tables.deeds.values())), rng.choice([who[1:], ()])),
            fight.Cast(who[0], Casting(power, rng.choice([who, ()]))),
            fight.Afflict(power, who, ask=rng.random() < 0.5),
            fight.ChangeRules(Options(zero_hp=rng.choice(["slain", "down", "bleeding"])), ()),
        ]
    )


def condition(one):
    status = one.status
    return status.hp, status.max_hp, one.sheet.level, sorted(status.spent), status.fate == "slain"


@pytest.mark.parametrize("seed", range(6))
def test_the_party_is_as_each_fight_left_it_and_the_file_opens(seed):
    rng, campaigns = Random(seed), started()
    campaign = founded(campaigns)
    campaign.dice = RolledDice(rng.random)
    for _ in range(150):
        if isinstance(campaign.prompt(), p.AskMeeting) and campaign.state.marching():
            encounter = campaigns.begin_fight(campaign)
            encounter.run(fight.PlayOn())
            encounter.close()
            members = campaign.state.by_member_id()
            assert not campaigns.problem and not campaign.state.fight
            for key, one in members_in(encounter.state).items():
                assert condition(members[key]) == condition(one)
        with suppress(Refusal):
            campaign.run(any_command(rng, campaign))
    assert not campaigns.close()
    # The space spoils its checksum, so that every action is checked.
    campaign.path.write_bytes(campaign.path.read_bytes() + b" ")
    assert Campaign.open(campaign.path).state == campaign.state
