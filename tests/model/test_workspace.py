import pytest
from msgspec.structs import replace

from odd_tracker.domain.commands import Answer, ChangeSetup, Finish, Note, PlayOn, Wound
from odd_tracker.domain.options import Options
from odd_tracker.domain.record import Refusal
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.workspace import CannotOpen, Workspace


@pytest.fixture
def workspace():
    return Workspace()


def found(library, query):
    return [listing for listing in library.listings() if listing.matches(query)]


def titles(listings):
    return sorted(listing.title for listing in listings)


def shelved(workspace, name, *commands):
    fight = workspace.open_example(name)
    for command in commands:
        fight.run(command)
    fight.close()
    return fight


def test_a_first_start_and_an_untouched_encounter_leave_nothing(workspace, home):
    assert (workspace.reopen_last(), workspace.problems()) == (None, [])
    workspace.new_encounter().close()
    assert not home.exists()


def test_a_new_encounter_joins_the_library_and_its_file_follows_its_title(workspace):
    fight = workspace.new_encounter()
    fight.run(Note("begun"))
    assert fight.path.name == "New encounter.json"
    fight.run(ChangeSetup(replace(fight.state.setup, title="Room 3: rats")))
    fight.close()
    assert [path.name for path in workspace.library.folder.glob("*.json")] == ["Room 3 rats.json"]
    assert Workspace().recent_files() == [fight.path]
    assert Workspace().reopen_last().actions == fight.actions


def test_a_file_outside_the_library_keeps_its_name(workspace, tmp_path):
    fight = workspace.new_encounter()
    fight.save_as(tmp_path / "mine.json")
    fight.run(ChangeSetup(replace(fight.state.setup, title="Rats")))
    fight.close()
    assert Workspace().reopen_last().path.name == "mine.json"
    assert workspace.library.listings() == []


def test_a_fight_that_was_left_for_another_is_as_it_was(workspace):
    first = shelved(workspace, "guardroom", Answer(), Finish("round"), Answer())
    second = shelved(workspace, "doorway")
    later = Workspace()
    assert later.recent_files() == [second.path, first.path]
    again = later.open(first.path)
    assert (again.state, again.actions) == (first.state, first.actions)
    assert later.open(first.path) is again


def test_the_last_fight_is_found_after_its_file_is_renamed(workspace):
    fight = shelved(workspace, "doorway")
    fight.path.rename(fight.path.with_name("other.json"))
    assert Workspace().reopen_last().id == fight.id


def test_a_damaged_fight_offers_its_backup_as_a_copy(workspace):
    fight = shelved(workspace, "doorway")
    fight = workspace.open(fight.path)
    for text in ("one", "two"):
        fight.run(Note(text))
        fight.flush()
    fight.close()
    cut = fight.path.read_bytes()[:900]
    fight.path.write_bytes(cut)
    with pytest.raises(CannotOpen, match="cut short") as failure:
        Workspace().reopen_last()
    rescued = workspace.open_backup(failure.value.backup)
    rescued.close()
    assert (rescued.actions, fight.path.read_bytes()) == (fight.actions[:1], cut)
    assert sorted(each.standing for each in workspace.library.listings()) == ["damaged", "prepared"]


def test_a_file_with_no_backup_offers_none(workspace, tmp_path):
    with pytest.raises(CannotOpen, match="no such file") as failure:
        workspace.open(tmp_path / "none.json")
    assert failure.value.backup is None


def test_two_copies_keep_each_others_settings(workspace):
    other = Workspace()
    assert other.settings.theme == "system"
    workspace.change_settings(theme="dark")
    other.remember_layout({"splitter": "AAEC"})
    settings = Workspace().settings
    assert (settings.theme, settings.layout) == ("dark", {"splitter": "AAEC"})


def test_a_wrong_setting_is_refused_and_spoils_no_later_one(workspace):
    with pytest.raises(Refusal, match="text_size"):
        workspace.change_settings(text_size=5)
    workspace.change_settings(theme="dark")
    assert (Workspace().settings.theme, workspace.settings.text_size) == ("dark", 100)


def test_damaged_settings_and_rules_stop_nothing_and_are_not_overwritten(workspace):
    paths = (workspace.settings_store.path, workspace.rules_store.path)
    for path in paths:
        path.parent.mkdir(parents=True)
        path.write_text("{oops")
    workspace.change_settings(text_size=150)
    fight = shelved(workspace, "doorway")
    with pytest.raises(Refusal, match="house-rules"):
        workspace.set_default_options(Options(attack="d20"))
    assert (workspace.settings.text_size, workspace.recent_files()) == (150, [fight.path])
    assert len(workspace.problems()) == 2
    assert [path.read_text() for path in paths] == ["{oops", "{oops"]


def test_a_home_that_cannot_be_written_still_runs_a_fight(workspace, home):
    home.touch()
    fight = workspace.open_example("doorway")
    fight.run(Answer())
    assert (fight.state.progress.round, fight.close().kind) == (1, "failed")


def test_new_encounters_take_the_house_rules_and_examples_do_not(workspace):
    workspace.set_default_options(Options(attack="d20"))
    table = workspace.prepare_house_folder() / "man_to_man.csv"
    table.write_text("weapon,plate\nmace,9\n")
    new, example = Workspace().new_encounter(), shelved(workspace, "guardroom")
    assert (new.state.options.attack, new.tables.man_to_man["mace"]["plate"]) == ("d20", 9)
    assert (example.state.options, example.state.house) == (Options(), ())

    table.write_text("weapon,plate\nmace,nine\n")
    assert workspace.new_encounter().state.house == ()
    assert "row “mace”, column “plate”" in workspace.problems()[0]


def test_every_example_is_ready_with_nothing_to_undo(workspace):
    fights = [shelved(workspace, example.name) for example in workspace.examples()]
    assert [(len(fight.state.combatants), fight.cursor) for fight in fights] == [
        (2, 0),
        (4, 0),
        (23, 0),
    ]
    finnigan, gak = fights[0].state.in_order()
    assert gak.status.position - finnigan.status.position == 3
    cleric, *men = fights[1].state.in_order()
    assert cleric.status.order.targets == tuple(man.id for man in men)
    assert {man.status.order.kind for man in men} == {"hold"}


def test_the_library_lists_and_searches(workspace):
    shelved(workspace, "guardroom", Answer())
    shelved(workspace, "one-against-three", PlayOn())
    doorway, library = shelved(workspace, "doorway"), workspace.library
    assert {each.title: each.standing for each in library.listings()} == {
        "Guardroom at the old mill": "running",
        "One against three": "finished",
        "The dwarf in the doorway": "prepared",
    }
    library.set_notes(doorway.path, "Behind the Cædmon door")
    assert titles(found(library, "CÆDMON gak")) == ["The dwarf in the doorway"]
    [guardroom] = found(library, "goblin ogre")
    assert (guardroom.round, "8 × Goblin" in guardroom.names) == (1, True)


def test_the_library_changes_an_open_encounter_through_it(workspace):
    fight = workspace.open_example("doorway")
    path = workspace.library.rename(fight.path, "The gate")
    fight.run(Answer())
    assert (fight.close().kind, fight.path, path.name) == ("saved", path, "The gate.json")
    assert titles(workspace.library.listings()) == ["The gate"]


def test_a_copy_is_an_encounter_of_its_own(workspace):
    fight = shelved(workspace, "doorway", Answer())
    copy = Encounter.open(workspace.library.copy(fight.path))
    assert copy.state.setup.title == "The dwarf in the doorway (copy 2)"
    assert copy.actions[0] == fight.actions[0]


def test_running_again_starts_from_the_prep_and_keeps_the_first_run(workspace):
    first = shelved(workspace, "doorway", Wound((1,), 2), PlayOn())
    before = first.path.read_bytes()
    second = Encounter.open(workspace.library.run_again(first.path))
    assert [one.status.hp for one in second.state.in_order()] == [4, 4]
    assert (second.state.progress.round, second.cursor, second.id == first.id) == (0, 0, False)
    assert second.path.name == "The dwarf in the doorway (run 2).json"
    assert first.path.read_bytes() == before


def test_a_deleted_encounter_comes_back_beside_its_namesake(workspace):
    library, fight = workspace.library, shelved(workspace, "doorway", Answer())
    library.delete(fight.path)
    assert (library.listings(), Workspace().reopen_last()) == ([], None)
    shelved(workspace, "doorway")
    back = library.restore(library.deleted()[0].path)
    assert (Encounter.open(back).state, library.deleted()) == (fight.state, [])
    assert len(library.listings()) == 2
