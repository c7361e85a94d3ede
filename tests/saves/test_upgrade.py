"""From format version 1 to 2."""

import json
import shutil
from pathlib import Path

import pytest

from odd_tracker.cli import main
from odd_tracker.domain.attack import Modifier
from odd_tracker.domain.commands import Note
from odd_tracker.domain.facts import Attacked
from odd_tracker.domain.options import Options
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Arm
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.workspace import Workspace
from odd_tracker.storage.bestiary import OwnMonsters, own_monsters_store
from odd_tracker.storage.files import Unreadable
from odd_tracker.storage.party import party_store
from odd_tracker.storage.settings import HouseRules, house_rules_store, settings_store

FROZEN = Path(__file__).parent / "1"
MID_MELEE = FROZEN / "data" / "encounters" / "mid-melee.json"
ENCOUNTERS = sorted(MID_MELEE.parent.glob("*.json"))


@pytest.fixture
def old(home):
    shutil.copytree(FROZEN, home)
    return home / MID_MELEE.relative_to(FROZEN)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def change(path):
    encounter = Encounter.open(path)
    encounter.run(Note("Upgraded"))
    assert not encounter.close().unsaved


@pytest.mark.parametrize("path", ENCOUNTERS, ids=lambda path: path.stem)
def test_an_old_fight_keeps_its_hydra_and_names_its_weapons(path):
    encounter = Encounter.open(path, saving=False)
    states = map(encounter.state_at, range(encounter.cursor + 1))
    assert {state.options.hydra for state in states} == {"heads"}
    attacks = [one.fact.attack for one in encounter.entries() if isinstance(one.fact, Attacked)]
    assert [one.arm.label for one in attacks] == [one.weapon for one in attacks]
    assert "other" not in {modifier.source for one in attacks for modifier in one.modifiers}


def test_modifiers_get_their_sources(tmp_path):
    saved = json.loads(MID_MELEE.read_bytes())
    entries = [entry for action in saved["actions"] for entry in action]
    at = next(n for n, entry in enumerate(entries) if entry.get("fact", {}).get("is") == "attacked")
    attack, combatants = entries[at]["fact"]["attack"], saved["start"]["combatants"]
    sources = {
        "magic weapon": "magic weapon",
        "magic armor": "magic armor",
        "close range": "range",
        "mounted foe": "rider",
        "berserk": "trait",
        "Bless": "effect",
        "Blur": "target's effect",
        "cover": "target's effect",
    }
    attack["weapon"] = "silver dagger +1"
    attack["modifiers"] = [{"label": label, "value": 1} for label in sources]
    # The effects come just before the blow, and are gone with it.
    for who, names in ((attack["striker"], ["Bless"]), (attack["target"], ["Blur", "cover"])):
        status = combatants[str(who)]["status"]
        for change in (change for entry in entries[:at] for change in entry.get("changes", ())):
            if change["do"] == "status" and change["who"] == who:
                status = change["status"]
        bearing = status | {"effects": [{"name": name} for name in names]}
        entries[at - 1].setdefault("changes", []).append(
            {"do": "status", "who": who, "status": bearing}
        )
        entries[at].setdefault("changes", []).insert(
            0, {"do": "status", "who": who, "status": status}
        )
    (path := tmp_path / "old.json").write_text(json.dumps(saved))
    upgraded = Encounter.open(path, saving=False).entries()[at].fact.attack
    assert upgraded.arm == Arm("dagger", 1, "silver")
    assert upgraded.modifiers == tuple(Modifier(label, 1, sources[label]) for label in sources)


def test_nonsense_in_an_old_file_is_still_named(tmp_path):
    saved = json.loads(MID_MELEE.read_bytes())
    facts = (entry.get("fact", {}) for action in saved["actions"] for entry in action)
    attack = next(fact["attack"] for fact in facts if "attack" in fact)
    attack |= {"target": 999, "modifiers": [{"label": "Blur", "value": -1}]}
    (path := tmp_path / "old.json").write_text(json.dumps(saved))
    with pytest.raises(Unreadable, match="No combatant has the id 999"):
        Encounter.open(path)


def test_old_house_rules_take_the_new_hydra(old):
    assert Workspace().default_options.hydra == "monstrous"


def test_opening_writes_nothing(old, home):
    before = files(home)
    assert len(Workspace().library.listings()) == len(ENCOUNTERS)
    Encounter.open(old).close()
    for store in (party_store(), own_monsters_store(), house_rules_store(), settings_store()):
        store.update(lambda value: value)
    assert files(home) == before


@pytest.mark.parametrize(
    ("open_store", "changed"),
    [
        (party_store, lambda party: replace(party, left=("gone",))),
        (own_monsters_store, lambda _: OwnMonsters()),
        (house_rules_store, lambda _: HouseRules(Options())),
        (settings_store, lambda settings: replace(settings, text_size=150)),
    ],
)
def test_the_first_save_of_a_small_file_keeps_the_old(old, open_store, changed):
    store = open_store()
    before, value = store.path.read_bytes(), store.value
    store.update(changed)
    store.save(value)
    assert Path(f"{store.path}.v1").read_bytes() == before
    assert json.loads(store.path.read_bytes())["version"] == 2
    assert open_store().value == value


@pytest.mark.parametrize("resave", [False, True])
def test_the_first_save_of_an_encounter_keeps_the_old(old, resave):
    if resave:
        old.write_text(json.dumps(json.loads(old.read_bytes()), sort_keys=True), "utf-16")
    before = old.read_bytes()
    change(old)
    change(old)
    assert [path.read_bytes() for path in old.parent.glob("*.v*")] == [before]
    assert Encounter.open(Path(f"{old}.v1"), saving=False).cursor == Encounter.open(old).cursor - 2
    assert len(Workspace().library.listings()) == len(ENCOUNTERS)


def test_so_does_playing_on_in_place(old):
    assert main(["play", str(old), "-o", str(old), "--rounds", "1"]) == 0
    assert Path(f"{old}.v1").read_bytes() == MID_MELEE.read_bytes()


def test_a_kept_file_is_never_replaced(old):
    change(old)
    for source in (MID_MELEE, ENCOUNTERS[0]):
        shutil.copy(source, old)
        change(old)
    kept = {path.suffix: path.read_bytes() for path in old.parent.glob("*.v*")}
    assert kept == {".v1": MID_MELEE.read_bytes(), ".v1-2": ENCOUNTERS[0].read_bytes()}


def test_without_a_place_for_the_old_file_nothing_is_saved(old):
    old.with_name(f".{old.name}.v1.new").mkdir()
    encounter = Encounter.open(old)
    encounter.run(Note("Upgraded"))
    assert "mid-melee.json.v1" in encounter.close().message
    assert old.read_bytes() == MID_MELEE.read_bytes()


def test_the_old_file_follows_its_encounter(old, home):
    library = Workspace().library
    (library.folder / "The [mill].json.v1").write_text("Another's")
    path = old
    for move in (lambda at: library.rename(at, "The [mill]"), library.delete, library.restore):
        path = move(path)
        assert Path(f"{path}.v1").read_bytes() == MID_MELEE.read_bytes()
        assert len(list(home.rglob("*.v1"))) == 2
