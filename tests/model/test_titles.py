"""A title that the program makes up never stands in the way of a later change to the setup."""

import pytest
from msgspec.structs import replace

from odd_tracker.cli import main
from odd_tracker.domain.commands import ChangeSetup, Note
from odd_tracker.domain.state import Setup
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.workspace import Workspace


def title_after_a_change(path):
    encounter = Encounter.open(path, saving=False)
    encounter.run(ChangeSetup(replace(encounter.state.setup, way="steps")))
    assert encounter.state.setup.way == "steps"
    return encounter.state.setup.title


@pytest.mark.parametrize(
    ("deed", "title"), [("copy", "x" * 71 + " (copy 2)"), ("run_again", "x" * 72 + " (run 2)")]
)
def test_the_longest_title_leaves_room_for_its_ending(deed, title):
    workspace = Workspace()
    first = workspace.new_encounter(Setup("x" * 80))
    first.run(Note("Kept."))
    first.close()
    assert title_after_a_change(getattr(workspace.library, deed)(first.path)) == title


@pytest.mark.parametrize(("stem", "title"), [("x" * 90, "x" * 80), (" ", "Encounter")])
def test_a_rosters_file_name_is_made_fit(tmp_path, stem, title):
    roster, saved = tmp_path / f"{stem}.txt", tmp_path / "fight.json"
    roster.write_text("ogre", "utf-8")
    assert main(["play", str(roster), "-o", str(saved), "--rounds", "0"]) == 0
    assert title_after_a_change(saved) == title
