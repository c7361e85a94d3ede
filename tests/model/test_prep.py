from random import Random

import pytest

from odd_tracker.domain.commands import Add, PlayOn, Wound
from odd_tracker.domain.dice import Roll, RolledDice
from odd_tracker.domain.facts import Attacked
from odd_tracker.domain.options import Options
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Setup, State
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.importing import export_roster, read_roster, roster_of
from odd_tracker.model.prep import Prep
from odd_tracker.rules.expedition.wandering import entries_for
from odd_tracker.storage.bestiary import book_monsters, wandering_tables


@pytest.fixture
def prep(tables):
    return Prep(tables)


def fight(command, attack="chainmail", distance=6):
    state = State(Options(attack=attack), Setup(distance=distance))
    encounter = Encounter(state, RolledDice(Random(1).random))
    encounter.run(command)
    return encounter


@pytest.mark.parametrize("attack", ["chainmail", "d20"])
def test_every_entry_fights_a_round(attack, prep):
    foe = prep.read("Post: HD 1; AC 9; hp 9999; MV 12; dagger; fearless", "party").recruits[0]
    for monster in book_monsters():
        encounter = fight(Add((foe, prep.recruit(monster))), attack, distance=2)
        encounter.run(PlayOn(1))
        assert any(isinstance(entry.fact, Attacked) for entry in encounter.entries()), monster.name
        assert encounter.matchup(2, 1).attacks, monster.name


def test_the_entries_are_sound(prep, tables):
    for monster in book_monsters():
        assert prep.bestiary.find(monster.name) == monster
        assert all(map(tables.spell, monster.sheet.spells)), monster.name
    undead = {one.name.lower() for one in book_monsters() if one.sheet.has("undead")}
    assert undead == set(tables.turning)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("gob", "Goblin"),
        ("gob arch", "Goblin archer"),
        ("Mummies", "Mummy"),
        ("manticore", "Manticora"),
        ("giant, frost", "Frost giant"),
        ("young white", "Young white dragon"),
        ("or", "Orc"),
    ],
)
def test_search(typed, name, prep):
    assert prep.search(typed)[0].name == name


def test_a_character_of_any_level(prep):
    sheet = prep.character("magic-user", 3).sheet
    assert (str(sheet.hit_dice), len(sheet.spells)) == ("2", 4)
    assert prep.character("fighting-man", 40).sheet.level == 40


def test_the_referees_own_entries(prep, tables):
    ogre = prep.bestiary.find("ogre")
    copy = prep.copy(ogre)
    assert (copy.name, prep.copy(ogre).name) == ("Ogre (copy)", "Ogre (copy 2)")
    prep.change(copy, {"name": "Sea ogre", "ac": "3"})
    with pytest.raises(Refusal, match="already have"):
        prep.change(ogre, {"name": "sea ogre"})
    changed = prep.change(ogre, {"move": "15"})
    prep.keep(prep.read("Grub: HD 2; AC 4").recruits)

    later = Prep(tables)
    own = {one.name for one in later.search("") if one.own}
    assert own == {"Sea ogre", "Ogre (copy 2)", "Ogre", "Grub"}
    assert later.read("2 sea ogres").summary(0) == '2 × Sea ogre: HD 4+1, AC 3, move 9", club'
    assert later.bestiary.find("ogre").sheet.move == 15
    later.delete(changed)
    assert later.bestiary.find("ogre") == ogre
    with pytest.raises(Refusal):
        later.delete(ogre)


def test_a_preview_is_corrected(prep):
    preview = prep.read("ogre\nGrub: HD 2; MV 6; mace")
    assert set(preview.guesses(1)) == {"ac"}
    with pytest.raises(Refusal):
        preview.correct(1, "ac", "thick")
    preview.correct(1, "ac", "4")
    preview.correct(1, "count", "3")
    preview.remove(0)
    assert preview.guesses(0) == {}
    assert [(one.count, one.sheet.ac) for one in preview.command().recruits] == [(3, 4)]


def test_every_wandering_result_is_in_the_bestiary(prep):
    for results in wandering_tables().tables.values():
        for result in results:
            (monster, *_) = entries_for(result, prep.bestiary)
            assert monster.wanders_as == result or monster == prep.bestiary.find(result), result


@pytest.mark.parametrize(
    ("level", "rolls", "name", "count"),
    [
        (1, [2, 2, 5], "Goblin", 5),
        (1, [1, 1, 5], "Kobold", 10),
        (1, [6, 2, 2], "Ogre", 1),
        (5, [2, 2, 8], "Ogre", 10),
        (20, [1, 2, 4, 8], "12-headed hydra", 1),
    ],
)
def test_wandering_monsters(level, rolls, name, count, prep):
    class Given:
        def roll(self, throw):
            return Roll(rolls.pop(0))

    rolled = prep.wanderers(level, Given())
    assert (rolled.monster.name, rolled.number, rolls) == (name, count, [])


def test_an_encounter_is_exported_as_it_stands(prep, tables, tmp_path):
    encounter = fight(prep.read("Al F2 9hp party\n2 orcs behind 1\nogre round 3").command())
    encounter.run(Wound((1,), 4))
    export_roster(tmp_path / "out.csv", roster_of(encounter.state))
    again = fight(Add(read_roster(tmp_path / "out.csv", tables).recruits))
    assert [(one.name, one.status) for one in again.state.in_order()] == [
        (one.name, one.status) for one in encounter.state.in_order()
    ]


def test_a_missing_file_is_named(tables, tmp_path):
    with pytest.raises(Refusal, match=r"Cannot read “gone\.csv”"):
        read_roster(tmp_path / "gone.csv", tables)


def test_the_bestiary_adds_nothing_that_changes_a_written_row(prep):
    rows = """name,side,class,level,hd,ac,weapon
    Normal man,party,,,1,5,sword
    Hero,party,fighting-man,4,,2,sword
    Swordsman,party,fighting-man,3,,5,sword
    Ogre,foes,,,4+1,5,club
    Hobgoblin,foes,,,1+1,5,sword
    Orc,foes,,,1,6,sword"""
    encounter = fight(prep.read(rows).command())
    needs = {(4, 1): [8, 8, 8, 7], (4, 2): [6], (5, 1): [7], (3, 6): [9, 9, 9], (3, 4): [8]}
    for pair, expected in needs.items():
        assert [attack.need for attack in encounter.matchup(*pair).attacks] == expected
