"""The fallen who still matter, and the area of a spell among friends."""

import pytest

from odd_tracker.domain import commands as c
from odd_tracker.domain.power import Casting, Effect, Power
from odd_tracker.model.board import diagram
from odd_tracker.report.board.layout import lay_out
from odd_tracker.report.board.tips import tip
from odd_tracker.report.cards import rows
from odd_tracker.report.players import Screen
from odd_tracker.rules import engine
from tests.report.board.scenes import fight, ids, to_blows
from tests.rules.table import foe, player


def tokens(encounter, players=False):
    state = encounter.state
    board = diagram(state, encounter.tables, Screen(state) if players else None)
    return {one.name: one.token for one in lay_out(board, 1000, 300, lambda t: 7 * len(t)).pieces}


def note(encounter, name):
    state = encounter.state
    group = [state.combatants[who] for who in ids(encounter, name)]
    return rows.note(group, state, encounter.outlook(), {}, engine.rising(state))[0]


@pytest.fixture
def lair():
    """The troll, Mab and an orc are slain in round 1."""
    troll = foe("Troll", hp=21, traits="regenerate 3")
    party = player("Aldous", hp=900), player("Mab")
    encounter = fight(*party, troll, foe("Orc"), foe("Ogre", hp=900), morale=False)
    to_blows(encounter).run(c.Wound(ids(encounter, "Troll", "Mab", "Orc"), 50))
    return encounter


def test_the_partys_slain_and_a_troll_keep_a_token(lair):
    shown = tokens(lair)
    assert (shown["Mab"].note, shown["Troll"].note) == ("slain", "may rise")
    assert "Orc" not in shown
    assert "Rises after round 5" in tip(diagram(lair.state, lair.tables), shown["Troll"])


@pytest.mark.parametrize("fate", ["fled", "captured", "reserve"])
@pytest.mark.parametrize("effect", [Effect("Bless", attack=1), Effect("Charm", "charmed")])
def test_one_who_is_off_the_field_may_bear_a_harmless_effect(fate, effect):
    encounter = fight(player("Aldous"), foe("Orc"), foe("Ogre"))
    encounter.run(c.Afflict(Power(effect.name, effect=effect), ids(encounter, "Orc")))
    encounter.run(c.SetFate(ids(encounter, "Orc"), fate))
    assert set(tokens(encounter)) == set(tokens(encounter, players=True)) == {"Aldous", "Ogre"}


def test_the_players_cannot_tell_the_troll_from_any_slain_foe(lair):
    assert set(tokens(lair, players=True)) == {"Aldous", "Mab", "Ogre"}


def test_a_troll_rises_when_its_note_says(lair):
    """Hit in round 1, it regrows 3 in round 4, and the 6 that raise it in round 5."""
    (troll,), seen = ids(lair, "Troll"), set()
    while lair.state.combatants[troll].status.fate == "slain":
        seen.add(note(lair, "Troll"))
        last = lair.state.progress.round
        lair.run(c.Answer())
    assert last == 5
    assert seen == {f"rises after round 5, {hp} hp regrown" for hp in (0, 3)}


def test_a_burned_troll_says_so_and_leaves_the_board(lair):
    burn = next(deed for deed in lair.tables.deeds.values() if deed.does == "burn")
    lair.run(c.Do(ids(lair, "Aldous"), burn, ids(lair, "Troll")))
    lair.run(c.PlayOn(2))
    assert note(lair, "Troll") == "burned"
    assert "Troll" not in tokens(lair)


@pytest.mark.parametrize(
    ("at", "said"), [("Troll", "declared"), ("Nobody", "would catch a friend")]
)
def test_a_fire_ball_into_a_melee_has_its_area(at, said):
    corvin = player("Corvin", "magic-user", 5, spells="Fire Ball")
    encounter = fight(player("Aldous", hp=90), corvin, foe("Troll", hp=90))
    encounter.run(c.Engage(ids(encounter, "Aldous"), ids(encounter, "Troll")))
    spell = encounter.tables.spell("Fire Ball", "magic-user").power
    encounter.run(c.Cast(ids(encounter, "Corvin")[0], Casting(spell, at=ids(encounter, at))))
    (melee,) = (one for one in diagram(encounter.state, encounter.tables).columns if one.melees)
    assert melee.zones == (f"Fire Ball, {said}",)
