import re

import pytest

from odd_tracker.domain import facts
from odd_tracker.domain.commands import Answer
from odd_tracker.domain.journal import Entry, walk
from odd_tracker.domain.prompts import FightOver
from odd_tracker.domain.state import Step
from odd_tracker.report.explain.rule_texts import RULES
from odd_tracker.report.explain.why import rules_reference, why_entry, why_html, why_matchup
from odd_tracker.report.prompts import why_prompt
from tests.report.fights import fight, guardroom, hero, played, recruit, who
from tests.report.samples import SAMPLES, STATE


@pytest.mark.parametrize(("fact", "text"), SAMPLES, ids=[text for _, text in SAMPLES])
def test_every_entry_has_an_explanation_under_its_own_words(fact, text):
    assert text.startswith(why_entry(Entry(1, Step.MELEE, fact), STATE).title)


@pytest.mark.parametrize("attack", ["chainmail", "d20"])
def test_every_sum_adds_up(attack):
    encounter = fight(
        hero("Aldous", level=3, hp=60, ac=0, weapon="sword +1", **{"magic armor": 1}),
        hero("Ilse", hp=60, missile="longbow"),
        recruit("Ogre", hd="4+1", hp=60, weapon="club"),
        recruit("Hobgoblin", 3, hd="1+1"),
        attack=attack,
    )
    sums = [
        found
        for entry, state in walk(encounter.start, played(encounter, 4).entries())
        if isinstance(entry.fact, facts.Attacked | facts.MoraleChecked)
        for found in why_entry(entry, state).sums
    ]
    assert any(len(found.rows) > 2 for found in sums)
    for found in sums:
        *parts, total = (int(value.replace("−", "-")) for _, value in found.rows)
        assert sum(parts) == total, found


def test_every_prompt_of_a_fight_cites_a_rule():
    encounter = played(guardroom(), 1)
    for _ in range(150):
        prompt = encounter.prompt()
        assert any(one.mark for one in why_prompt(prompt, encounter.state).paragraphs)
        if isinstance(prompt, FightOver):
            break
        encounter.run(Answer())


def test_a_matchup_gives_the_first_blow_and_both_numbers():
    encounter = guardroom()
    gak, finnigan = who(encounter, "Gak"), who(encounter, "Finnigan")
    ways = encounter.matchup(gak, finnigan), encounter.matchup(finnigan, gak)
    found = why_matchup(*ways, encounter.state)
    assert found.paragraphs[0].text.startswith("If Gak closes: Finnigan strikes first")
    assert [one.rows[-1] for one in found.sums] == [
        ("Needed on 2d6 (42%)", "8"),
        ("Needed on 2d6 (58%)", "7"),
    ]


def test_html_keeps_names_as_text_and_sets_no_colour():
    encounter = fight(hero("<b>Bo</b>"), recruit("Gak"))
    bo, gak = encounter.state.combatants
    html = why_html(
        why_matchup(encounter.matchup(bo, gak), encounter.matchup(gak, bo), encounter.state)
    )
    assert "&lt;b&gt;Bo&lt;/b&gt;" in html
    assert not re.search("<b>Bo|color", html)


def test_the_reference_has_every_rule():
    assert {one for topic in rules_reference() for one in topic.paragraphs} >= set(RULES.values())
