import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from random import Random

import pytest

from odd_tracker.domain.commands import Answer, Note
from odd_tracker.model.encounter import Encounter
from odd_tracker.storage.files import GuardedFile, NotSaved
from tests.model.killing import kill_once
from tests.model.prepared import endless


@pytest.fixture
def fight(tmp_path):
    (tmp_path / "stick").mkdir()
    fight = endless()
    fight.save_as(tmp_path / "stick" / "fight.json")
    yield fight
    fight.close()


@contextmanager
def full_disk(_path):
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, before[1]))
    try:
        yield "no room"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def read_only(path):
    path.chmod(0o444)
    yield "read-only"
    path.chmod(0o644)


@contextmanager
def folder_gone(path):
    away = path.parent.rename(path.parent.with_name("away"))
    yield "folder is not there"
    away.rename(path.parent)


@contextmanager
def file_in_the_folders_place(path):
    with folder_gone(path) as cause:
        path.parent.touch()
        yield cause
        path.parent.unlink()


@pytest.mark.parametrize("fault", [full_disk, read_only, folder_gone, file_in_the_folders_place])
def test_a_disk_fault_is_told_until_a_save_succeeds(fight, fault):
    before, heard = fight.path.read_bytes(), []
    fight.on_save(lambda status: heard.append(status.kind))
    with fault(fight.path) as cause:
        for _ in range(3):
            fight.run(Answer())
            status = fight.flush()
    assert heard == ["saving", "failed"]
    assert status.unsaved and cause in status.message
    assert (list(fight.path.parent.iterdir()), fight.path.read_bytes()) == ([fight.path], before)
    fight.retry_save()
    assert fight.flush().kind == "saved"
    assert Encounter.open(fight.path).cursor == 4


def test_save_as_rescues_a_fight_whose_folder_has_gone(fight, tmp_path):
    shutil.rmtree(fight.path.parent)
    fight.run(Answer())
    with pytest.raises(NotSaved, match="folder is not there"):
        fight.save_as(tmp_path / "nowhere" / "fight.json")
    assert (fight.path.parent.name, fight.save_status.kind) == ("stick", "failed")
    fight.save_as(tmp_path / "safe.json")
    fight.run(Answer())
    assert fight.close().kind == "saved"
    assert Encounter.open(tmp_path / "safe.json").state == fight.state


def test_closing_says_that_it_is_not_saved(fight):
    shutil.rmtree(fight.path.parent)
    fight.run(Answer())
    assert fight.close().kind == "failed"


@pytest.fixture
def overtaken(fight):
    """A second copy of the program has saved first."""
    other = Encounter.open(fight.path)
    other.run(Note("theirs"))
    other.close()
    fight.run(Note("mine"))
    assert fight.flush().kind == "conflict"
    return fight


def last_note(fight):
    return fight.entries()[-1].fact.text


def test_a_conflict_can_end_with_both_kept(overtaken):
    theirs = overtaken.path
    mine = overtaken.save_copy()
    assert (mine.name, overtaken.save_status.kind) == ("fight (my copy).json", "saved")
    assert [last_note(Encounter.open(path)) for path in (theirs, mine)] == ["theirs", "mine"]


def test_a_conflict_can_end_by_reloading(overtaken):
    overtaken.reload()
    assert (last_note(overtaken), overtaken.save_status.kind) == ("theirs", "saved")
    overtaken.run(Note("on"))
    assert overtaken.flush().kind == "saved"


def test_closing_does_not_settle_a_conflict(overtaken):
    assert overtaken.close().kind == "conflict"
    assert last_note(Encounter.open(overtaken.path)) == "theirs"


def test_a_file_damaged_underneath_is_not_overwritten(fight):
    fight.path.write_bytes(b"{")
    fight.run(Answer())
    assert (fight.flush().kind, fight.path.read_bytes()) == ("conflict", b"{")


def test_a_slow_disk_holds_nothing_up_and_saves_are_merged(fight, monkeypatch):
    entered, free, writes, write = threading.Event(), threading.Event(), [], GuardedFile.write

    def slow(file, data):
        entered.set()
        writes.append(free.wait(20))
        write(file, data)

    monkeypatch.setattr(GuardedFile, "write", slow)
    fight.run(Answer())
    entered.wait(20)
    for _ in range(10):
        fight.run(Answer())
    assert fight.save_status.kind == "saving"
    free.set()
    assert (fight.close().kind, writes) == ("saved", [True, True])
    assert Encounter.open(fight.path).cursor == 12


def test_a_crash_of_the_program_still_saves_the_last_action(fight):
    script = (
        "import sys, pathlib; from odd_tracker.model.encounter import Encounter;"
        "Encounter.open(pathlib.Path(sys.argv[1])).undo(); 1 / 0"
    )
    assert subprocess.run([sys.executable, "-c", script, fight.path], capture_output=True).stderr
    assert Encounter.open(fight.path).cursor == 0


def test_a_kill_loses_at_most_the_action_under_way():
    chance = Random(1)
    for _ in range(4):
        saved, reopened = kill_once(chance)
        assert reopened in (saved, saved + 1)
