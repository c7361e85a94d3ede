"""No -o destroys stored work."""

import subprocess
import sys
from pathlib import Path

import pytest

from odd_tracker.assets import resource
from odd_tracker.cli import main
from odd_tracker.domain import limits
from odd_tracker.domain.party import Party
from odd_tracker.storage.party import PARTY

ROSTER = str(resource("examples", "doorway.csv"))
SAVE, BACKUP = Path("a.json"), Path("a.json.bak")


@pytest.fixture(autouse=True)
def fight(tmp_path, monkeypatch, capsys):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    assert main(["play", ROSTER, "-o", "a.json", "--rounds", "2", "--seed", "1"]) == 0
    assert not capsys.readouterr().err
    return SAVE.read_bytes()


def prepare():
    return main(["play", ROSTER, "-o", "a.json", "--rounds", "0", "--seed", "1"])


def test_play_keeps_the_fight_that_it_replaces(fight, capsys):
    assert prepare() == 0
    assert BACKUP.read_bytes() == fight != SAVE.read_bytes()
    assert "“a.json.bak”" in capsys.readouterr().err
    assert (prepare(), BACKUP.read_bytes()) == (0, fight)


def test_play_fails_if_it_cannot_keep_the_old_fight(fight):
    BACKUP.mkdir()
    assert (prepare(), SAVE.read_bytes()) == (2, fight)


def test_a_damaged_file_does_not_take_a_sound_backups_place(fight):
    BACKUP.write_bytes(fight)
    SAVE.write_bytes(fight[:500])
    assert prepare() == 0
    assert (BACKUP.read_bytes(), Path("a (replaced).json").read_bytes()) == (fight, fight[:500])


@pytest.mark.parametrize("command", [["log"], ["log", "--format", "pdf"], ["matchups"]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_export_never_replaces_a_save(fight, capsys, qapp, command, encoding):
    SAVE.write_bytes(saved := fight.decode().encode(encoding))
    assert main([*command, ROSTER, "-o", "a.json"]) == 2
    assert "a saved encounter" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == {SAVE: saved}


@pytest.mark.parametrize("command", ["play", "log"])
def test_nothing_replaces_the_party(command):
    SAVE.write_bytes(party := PARTY.encode(Party()))
    assert (main([command, ROSTER, "-o", "a.json"]), SAVE.read_bytes()) == (2, party)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
@pytest.mark.parametrize("command", ["log", "play"])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_appended_to(command, name):
    notes = Path("notes.txt").resolve()
    notes.write_text("Mine\n")
    program = [sys.executable, "-m", "odd_tracker", command, SAVE.resolve(), "-o", name]
    with notes.open("a") as file:
        subprocess.run(program, stdout=file, check=True, cwd=Path(__file__).parents[2])
    text = notes.read_text("utf-8")
    assert text.startswith("Mine\n") and "doorway" in text.lower()


def test_a_save_that_is_too_large_is_not_taken_for_a_roster(capsys):
    with SAVE.open("r+b") as file:
        file.truncate(limits.STORED_BYTES + 1)
    assert main(["log", "a.json"]) == 2
    assert "larger than 500 MB" in capsys.readouterr().err
    SAVE.unlink()
