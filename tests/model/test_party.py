from random import Random

import pytest

from odd_tracker.domain.commands import (
    Afflict,
    Answer,
    Award,
    Cast,
    Dismiss,
    Do,
    Edit,
    Note,
    PlayOn,
    Wound,
)
from odd_tracker.domain.dice import RolledDice
from odd_tracker.domain.options import Options
from odd_tracker.domain.power import Casting
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import State
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.party import SavedParty
from odd_tracker.model.prep import Prep
from odd_tracker.model.workspace import Workspace
from odd_tracker.report.members import carried_on

ALDOUS, CORVIN = 1, 2


@pytest.fixture
def party(tables):
    party = SavedParty()
    party.enlist(Prep(tables).read("Aldous F4 plate 16hp\nCorvin M2 7hp sleep").recruits)
    return party


@pytest.fixture
def prepped(party, tables):
    def prepped():
        encounter = Encounter(State(Options()), RolledDice(Random(1).random))
        encounter.run(party.join(encounter.state))
        encounter.run(Prep(tables).read("troll").command())
        return encounter

    return prepped


def begin(encounter):
    while not encounter.state.progress.round:
        encounter.run(Answer())
    return encounter


def marks():
    return [(one.hp, one.experience) for one in SavedParty().members]


def test_wounds_and_spent_spells_start_the_next_fight(party, prepped, tables):
    last_week, first = prepped(), prepped()
    first.run(Cast(CORVIN, Casting(tables.spell("Sleep").power, (3,)), now=True))
    begin(first).run(Wound((CORVIN,), 5))
    party.apply(first)
    last_week.run(party.muster(last_week))
    for encounter in (last_week, prepped()):
        corvin = encounter.state.combatants[CORVIN]
        assert (corvin.status.hp, corvin.status.max_hp, corvin.spells_left) == (2, 7, [])
        assert corvin.sheet.player
    assert not last_week.run(party.muster(last_week))
    party.rest()
    assert [(one.hp, one.spent) for one in party.members] == [(16, ()), (7, ())]


@pytest.mark.parametrize(("begun", "experience"), [(True, 100), (False, 200)])
def test_a_copy_counts_again_only_if_it_is_fought_apart(party, prepped, begun, experience):
    def win(fight):
        if not fight.state.progress.round:
            begin(fight).run(Award((ALDOUS, CORVIN), 200))

    library, fight = Workspace().library, prepped()
    if begun:
        win(fight)
    fight.keep_in(library.folder)
    fight.run(Note("The bridge"))
    fight.flush()
    for one in (fight, Encounter.open(library.copy(fight.path))):
        win(one)
        party.apply(one)
        one.close()
    assert marks() == [(16, experience), (7, experience)]


def test_applying_again_replaces(party, prepped):
    fight = begin(prepped())
    start = fight.cursor
    fight.run(Wound((ALDOUS,), 6))
    fight.run(Award((ALDOUS, CORVIN), 200))
    for _ in range(2):
        party.apply(fight)
        assert marks() == [(10, 100), (7, 100)]
        assert party.is_applied(fight)
    fight.go_to(start)
    fight.run(Wound((ALDOUS,), 2))
    fight.run(Award((ALDOUS,), 50))
    assert not party.is_applied(fight)
    SavedParty().apply(fight)
    assert marks() == [(14, 50), (7, 0)]


def test_an_old_fight_undoes_neither_a_rest_nor_a_later_fight(party, prepped):
    old = begin(prepped())
    old.run(Wound((ALDOUS,), 6))
    party.apply(old)
    new = begin(prepped())
    new.run(Wound((ALDOUS,), 3))
    party.apply(new)
    party.apply(old)
    assert marks()[0] == (7, 0)
    party.rest()
    old.run(Wound((ALDOUS,), 1))
    party.apply(old)
    assert marks()[0] == (16, 0)


def test_death_and_drained_levels_last_until_the_ending_changes(party, prepped, tables):
    waiting, fight = prepped(), begin(prepped())
    start = fight.cursor
    fight.run(Afflict(tables.powers["energy drain"], (ALDOUS,)))
    fight.run(Wound((CORVIN,), 7))
    party.apply(fight)
    party.apply(fight)
    party.rest()
    aldous, corvin = party.members
    assert (aldous.sheet.level, aldous.hp, corvin.lost) == (3, 12, "slain")
    waiting.run(party.muster(waiting))
    assert [one.name for one in waiting.state.in_order()] == ["Aldous", "Troll"]
    assert waiting.state.combatants[ALDOUS].sheet.level == 3
    fight.go_to(start)
    party.apply(fight)
    assert [(one.sheet.level, one.hp, one.lost) for one in party.members] == [
        (4, 16, None),
        (2, 7, None),
    ]


def test_a_prep_follows_who_is_in_the_party(party, prepped, tables):
    encounter = prepped()
    encounter.run(Dismiss((CORVIN,)))
    party.enlist(Prep(tables).read("2 hirelings 4hp").recruits)
    party.remove(party.members[0].id)
    encounter.run(party.muster(encounter))
    names = [one.name for one in encounter.state.in_order()]
    assert names == ["Hireling 1", "Hireling 2", "Troll"]
    assert party.muster(begin(encounter)) is None


def test_the_party_is_saved_from_an_encounter(tables):
    party, encounter = SavedParty(), Encounter(State(Options()))
    encounter.run(Prep(tables).read("Ilse F1 5hp party\nogre").command())
    party.enlist_from(encounter)
    begin(encounter).run(Wound((1,), 1))
    party.apply(encounter)
    assert marks() == [(4, 0)]


def test_a_member_is_edited(party, tables):
    party.edit(party.members[0].id, {"level": "5", "hp": "21", "experience": "16,000"}, tables)
    assert (marks()[0], str(party.members[0].sheet.hit_dice)) == ((21, 16_000), "5+1")


def test_refusals(party, prepped):
    encounter = prepped()
    with pytest.raises(Refusal, match="here already"):
        party.join(encounter.state)
    with pytest.raises(Refusal, match="not begun"):
        party.apply(encounter)
    party.store.path.write_text("{")
    assert party.muster(encounter) is None
    with pytest.raises(Refusal):
        party.rest()
    assert party.store.path.read_text() == "{"


def stock():
    return ", ".join(map(str, SavedParty().members[0].sheet.items))


def test_used_items_are_carried_on_exactly_once(party, prepped, tables):
    party.edit(party.members[0].id, {"items": "oil x3, holy water"}, tables)
    later, fight = prepped(), begin(prepped())
    fight.run(Edit((ALDOUS,), {"items": "oil x1, holy water x0, potion of flying"}))
    for _ in range(2):
        party.apply(fight)
        assert stock() == "oil, potion of flying"
    later.run(party.muster(later))
    assert later.state.sheet(ALDOUS).items == party.members[0].sheet.items

    party.rest()
    party.edit(party.members[0].id, {"items": "5 flasks of oil, potion of flying"}, tables)
    assert party.is_applied(fight)
    fight.undo()
    party.apply(fight)
    assert stock() == "flasks of oil x7, holy water"


def test_an_item_that_the_member_never_had_is_not_given_back(party, prepped):
    fight = prepped()
    fight.run(Edit((ALDOUS,), {"items": "oil x3"}))
    begin(fight).run(Edit((ALDOUS,), {"items": "oil"}))
    party.apply(fight)
    fight.undo()
    party.apply(fight)
    assert stock() == ""


def test_one_saved_in_mid_fight_has_used_its_items_already(tables):
    fight = Encounter(State(Options()), RolledDice(Random(1).random))
    fight.run(Prep(tables).read("Hild F3 oil x3 party, troll").command())
    begin(fight).run(Edit((1,), {"items": "oil x2"}))
    party = SavedParty()
    party.enlist_from(fight)
    party.apply(fight)
    assert stock() == "oil x2"


def test_neither_the_party_nor_the_bestiary_keeps_a_faction(party, tables):
    prep = Prep(tables)
    recruits = prep.read("Grub hd 2 faction Red Hand oil x2").recruits
    party.enlist(recruits)
    prep.keep(recruits)
    for sheet in (party.members[-1].sheet, prep.bestiary.find("Grub").sheet):
        assert (sheet.faction, str(sheet.items[0])) == ("", "oil x2")


def test_a_potion_that_is_drunk_is_gone_from_the_party(party, prepped, tables):
    party.edit(party.members[0].id, {"items": "potion of healing x2"}, tables)
    fight = prepped()
    fight.run(Do((ALDOUS,), tables.deeds["potion of healing"]))
    fight.run(PlayOn(1))
    before = party.members
    party.apply(fight)
    assert stock() == "potion of healing"
    assert "now has potion of healing" in carried_on(before, party.members)
