"""A roster with rival bands and items, through the commands and an export."""

import json
from pathlib import Path

import pytest

from odd_tracker.cli import main
from odd_tracker.domain.commands import Add
from odd_tracker.domain.options import Options
from odd_tracker.domain.state import State
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.importing import export_roster, read_roster, roster_of

RIVALS = """name,side,class,level,hp,faction,stance,enemies,items,asleep,position,spells,spent
Corvin,party,mage,2,7,,,,"oil x3, potion of healing",,,"Sleep x2, Light",Sleep
Gnoll,,,,7,Red Hand,,hobgoblins,,,,,
Hobgoblin,,,,5,,neutral,,,,1,,
Ogre,,,,19,,,,,yes,3,,
Dwarf,,,,4,Miners,friendly,,,,2,,
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(command, *flags, roster=RIVALS):
        Path("r.csv").write_text(roster)
        assert main([command, "r.csv", *flags]) == 0
        return capsys.readouterr()

    return run


def test_roster_gives_factions_spells_and_items(run):
    found = json.loads(run("roster", "--json").out)["combatants"]
    assert [(one["side"], one["faction"], one["stance"]) for one in found] == [
        ("party", None, "friendly"),
        ("foes", "Red Hand", "hostile"),
        ("foes", "Hobgoblin", "neutral"),
        ("foes", None, "hostile"),
        ("foes", "Miners", "friendly"),
    ]
    assert found[0]["spells"] == ["Sleep", "Light"]
    assert [one["items"] for one in found[:2]] == [{"oil": 3, "potion of healing": 1}, {}]
    assert "friendly  oil x3, potion of healing\n" in run("roster").out


def test_matchups_are_between_enemies(run):
    found = json.loads(run("matchups", "--json").out)["matchups"]
    pairs = {(one, foe) for one in ("Corvin", "Dwarf") for foe in ("Gnoll", "Ogre")}
    pairs.add(("Gnoll", "Hobgoblin"))
    both_ways = pairs | {pair[::-1] for pair in pairs}
    assert sorted((one["striker"], one["target"]) for one in found) == sorted(both_ways)


def test_an_unknown_enemy_is_named_and_the_fight_is_played(run):
    said = run("play", "-o", "f.json", roster=RIVALS.replace("hobgoblins", "Blue Hand"))
    assert "Line 3, “Gnoll”: Unknown enemy “Blue Hand”" in said.err
    assert len(Encounter.open(Path("f.json")).state.combatants) == 5


def test_play_tells_how_a_fight_ended(run):
    roster = "name,side,hd,traits\nOne,party,1,only fire\nOther,foes,1,only fire"
    said = run("play", "-o", "f.json", roster=roster)
    progress = json.loads(Path("f.json").read_bytes())["state"]["progress"]
    assert (progress["outcome"], progress["how"]) == ("draw", "stalemate")
    assert "harm" in said.out or "stalemate" in said.out.lower()


def test_an_exported_encounter_sets_up_the_same(tmp_path, tables):
    def set_up(path):
        reading = read_roster(path, tables)
        assert not reading.problems
        encounter = Encounter(State(Options()))
        encounter.run(Add(reading.recruits))
        return encounter.state

    (path := tmp_path / "r.csv").write_text(RIVALS)
    first = set_up(path)
    export_roster(path, roster_of(first))
    again = set_up(path)
    assert set(again.factions) == set(first.factions)
    assert again.combatants == first.combatants
