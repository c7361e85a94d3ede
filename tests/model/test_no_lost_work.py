import pytest
from msgspec.structs import replace

from odd_tracker.domain import limits
from odd_tracker.domain.bestiary import Monster
from odd_tracker.domain.commands import Add, Award, EndFight, Note, PlayOn
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.party import Party
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.importing import export_roster, roster_of
from odd_tracker.model.reports import log_document
from odd_tracker.model.store_undo import StoreUndo
from odd_tracker.model.workspace import Workspace
from odd_tracker.report.documents.formats import written
from odd_tracker.storage.bestiary import own_monsters_store
from odd_tracker.storage.files import GuardedFile, NotSaved
from odd_tracker.storage.party import PARTY


@pytest.fixture
def workspace():
    return Workspace()


@pytest.fixture
def fight(workspace):
    fight = workspace.open_example("guardroom")
    fight.flush()
    yield fight
    fight.close()


def add(store, name):
    monster = Monster(Sheet(name), Throw(1, 6))
    store.update(lambda own: replace(own, monsters=(*own.monsters, monster)))


def test_undo_stops_at_another_copys_change():
    mine, theirs = own_monsters_store(), own_monsters_store()
    steps = StoreUndo(mine)
    steps.change(lambda: add(mine, "Ant"))
    add(theirs, "Bat")
    steps.change(lambda: add(mine, "Cat"))
    steps.take_back()
    with pytest.raises(Refusal, match="Nothing was undone"):
        steps.take_back()
    assert [one.sheet.name for one in theirs.reload().monsters] == ["Ant", "Bat"]
    assert not steps.possible


@pytest.fixture
def renamed(fight):
    path = Workspace().library.rename(fight.path, "Cellar")
    fight.run(Note("mine"))
    assert fight.flush().kind == "conflict"
    return path


def test_a_rename_by_another_copy_is_a_conflict_and_theirs_is_found(workspace, fight, renamed):
    assert [listing.path for listing in workspace.library.listings()] == [renamed]
    fight.reload()
    assert (fight.path, fight.state.setup.title) == (renamed, "Cellar")


def test_my_copy_has_an_id_of_its_own(workspace, fight, renamed):
    fight.save_copy()
    assert len({listing.id for listing in workspace.library.listings()}) == 2


def test_one_restored_has_not_the_id_of_one_that_lived_on(workspace, fight):
    deleted = workspace.library.delete(fight.path)
    fight.run(Note("mine"))
    fight.flush()
    workspace.library.restore(deleted)
    assert len({listing.id for listing in workspace.library.listings()}) == 2


def test_save_as_puts_the_fight_that_it_replaces_among_the_deleted(workspace, fight, tmp_path):
    other = workspace.open_example("doorway")
    other.save_as(tmp_path / "a.json")
    other.close()
    fight.save_as(tmp_path / "a.json")
    fight.run(Note("one more save"))
    fight.flush()
    fight.save_as(tmp_path / "a.json")
    (kept,) = workspace.library.deleted()
    assert kept.path.read_bytes() == other.encode()


def test_neither_save_as_nor_an_export_replaces_the_party(fight, tmp_path):
    path = tmp_path / "party.json"
    path.write_bytes(party := PARTY.encode(Party()))
    with pytest.raises(NotSaved, match="saved party"):
        fight.save_as(path)
    with pytest.raises(NotSaved, match="saved party"):
        export_roster(path, roster_of(fight.state))
    assert path.read_bytes() == party


def test_nothing_is_written_that_is_too_large_to_read(fight, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STORED_BYTES", 2_000_000)
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000_000)
    orcs = Recruit(Sheet("Orc", notes="x" * 5_000), count=250)
    with pytest.raises(Refusal, match="the limit is 1 MB"):
        fight.run(Add((orcs,)))
    assert Encounter.open(fight.path).state == fight.state
    with pytest.raises(NotSaved, match="over 2 MB"):
        GuardedFile(tmp_path / "big").write(bytes(2_000_001))
    with pytest.raises(NotSaved, match="over 1 MB"):
        export_roster(tmp_path / "big", [orcs] * 250)
    assert not (tmp_path / "big").exists()


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("brief", [False, True])
def test_the_log_says_that_a_second_award_replaces_the_first(fight, players, brief):
    five = (1, 2, 3, 4, 5)
    for command in (PlayOn(1), EndFight(), Award(five, 1_000), Award(five, 100)):
        fight.run(command)
    log = written(log_document(fight, None, players, brief), "text")
    assert log.count("takes the place of the earlier award, of 200 each") == 1
    assert fight.standing_award().total == 100
    fight.undo()
    assert fight.standing_award().total == 1_000
