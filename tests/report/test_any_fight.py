"""Whatever the referee does, every report can be made, and the players' ones keep the secrets."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from odd_tracker.domain import commands as c
from odd_tracker.domain.combatant import Aim, Order
from odd_tracker.domain.facts import Attacked
from odd_tracker.domain.journal import walk
from odd_tracker.domain.power import Casting
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Arm
from odd_tracker.model import reports
from odd_tracker.report.documents.discord import discord_parts
from odd_tracker.report.documents.formats import written
from odd_tracker.report.explain.why import why_entry, why_html
from odd_tracker.report.log.entries import label
from odd_tracker.report.players import Screen
from odd_tracker.report.prompts import who_is_up, why_prompt
from tests.report.fights import ambush, leaks, recruit


def any_command(encounter, random):
    state = encounter.state
    a, b = random.sample(list(state.combatants), 2)
    spell = random.choice(["Sleep", "Fire Ball", "Hold Monster", "Bless", "Cure Light Wounds"])
    power = encounter.tables.spell(spell).power
    attacks = [n for n, entry in enumerate(encounter.entries()) if isinstance(entry.fact, Attacked)]
    return random.choice(
        [
            *[c.Answer(), c.Finish("step")] * 5,
            c.Answer(choice=random.choice(["pass", "hit", "miss", "wait", "surrender"])),
            c.Finish("round"),
            c.Skip(),
            c.EndFight(),
            c.Resume(),
            c.Wound((a, b), random.choice([-3, 3, 60])),
            c.SetMark((a,), random.choice(["above", "prone", "cover"]), 1),
            c.SetFate((a,), random.choice(["fled", "slain", "captured"])),
            c.Place((a,), 4),
            c.GiveOrder((a,), Order(random.choice(["close", "shoot"]), (b,))),
            c.GiveOrder((a,), Order("withdraw")),
            c.Draw((a,), Arm("dagger")),
            c.Cast(a, Casting(power, (b,))),
            c.Afflict(power, (a, b), random.choice([0, a])),
            c.Lift((a, b), spell),
            c.TakeAim(a, Aim(b, 1)),
            c.Engage((a,), (b,), rear=True),
            c.Part((a,)),
            c.SwapFirstBlow(a, b),
            c.Award((a, b), 100),
            c.Edit((a,), {"ac": "3"}),
            c.Copy((a,)),
            c.Dismiss((a,)) if len(state.combatants) > 6 else c.Add((recruit("Orc", 2),)),
            encounter.correction(random.choice(attacks), a, 2) if attacks else c.Answer(),
        ]
    )


def meddled(seed):
    random = Random(seed)
    encounter = ambush(seed, 1)
    way = ("guided", "miniatures", "steps")[seed % 3]
    encounter.run(c.ChangeSetup(replace(encounter.state.setup, way=way)))
    for _ in range(60):
        with suppress(Refusal):
            if action := encounter.run(any_command(encounter, random)):
                assert label(action, encounter.state)
        # Reserves are a secret only until they arrive.
        if encounter.state.progress.round >= 7:
            break
        assert leaks(who_is_up(encounter.prompt(), Screen(encounter.state))) == []
        assert why_html(why_prompt(encounter.prompt(), encounter.state))
    return encounter


@pytest.mark.parametrize("seed", range(18))
def test_every_report_of_a_meddled_fight(seed):
    encounter = meddled(seed)
    for entry, state in walk(encounter.start, encounter.entries()):
        assert why_entry(entry, state).title
    for players in (False, True):
        documents = (
            reports.log_document(encounter, None, players),
            reports.post_document(encounter, players),
            reports.post_document(encounter, players, "short with dice"),
            reports.sheet_document(encounter, players),
        )
        text = "".join(written(document, "text") for document in documents)
        text += "".join(part for document in documents for part in discord_parts(document))
        assert "9999" not in text.replace(",", "")
        assert "None" not in text.replace("None.", "")
        assert bool(leaks(text)) != players, leaks(text)
