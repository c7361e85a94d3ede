"""The encounter's combatants, setup and rules."""

from odd_tracker.domain.commands import ChangeSetup, Copy, Dismiss, Part
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import SIDES, Side
from odd_tracker.domain.state import Way
from odd_tracker.report import words
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers.choosing import selection, with_selection
from odd_tracker.ui.fight.panels.header import WAYS
from odd_tracker.ui.fight.screen import Screen
from odd_tracker.ui.widgets.choice import Choice

_WAY_HINTS = {
    "guided": "keeps positions, and leads from prompt to prompt",
    "miniatures": "you say who engages whom, and the range",
    "steps": "Next and Back; you roll everything",
}


def add(frame: Frame) -> None:
    from odd_tracker.ui.fight.dialogs.combatant_dialog import AddDialog

    AddDialog(frame.desk, frame).open()


def edit(frame: Screen) -> None:
    from odd_tracker.ui.fight.dialogs.combatant_dialog import EditDialog

    with_selection(
        frame, "Edit whom?", lambda who: EditDialog(frame.desk, frame.window(), who).open()
    )


def rename(frame: Frame) -> None:
    selection(frame)
    frame.board_splitter.give_board_the_room(False)
    frame.table.view.edit_name()


def copy(frame: Frame) -> None:
    frame.desk.run(Copy(selection(frame)))


def remove(frame: Screen) -> None:
    who = selection(frame)
    frame.desk.run(Dismiss(who))
    frame.desk.say(f"Removed {words.names(frame.desk.state, who)}. Undo brings them back.")


def part(frame: Frame) -> None:
    with_selection(frame, "Who leaves the melee?", lambda who: frame.desk.run(Part(who)))


def setup(frame: Frame) -> None:
    from odd_tracker.ui.fight.dialogs.setup_dialog import SetupDialog

    SetupDialog(frame.desk, frame).open()


def house_rules(frame: Screen) -> None:
    from odd_tracker.ui.fight.dialogs.house_rules_dialog import HouseRulesDialog

    HouseRulesDialog(frame.desk, frame.window()).open()


def experience(frame: Frame) -> None:
    from odd_tracker.ui.fight.dialogs.experience_dialog import ExperienceDialog

    ExperienceDialog(frame.desk, frame).open()


def set_way(frame: Frame, way: Way) -> None:
    frame.desk.run(ChangeSetup(replace(frame.desk.state.setup, way=way)))


def pick_way(frame: Frame) -> None:
    others = [way for way in WAYS if way != frame.desk.state.setup.way]
    choices = [Choice(WAYS[way], way, _WAY_HINTS[way]) for way in others]
    frame.picker.pick("Run the fight another way", choices, lambda way: set_way(frame, way))


def toggle_dice(frame: Frame, side: Side) -> None:
    setup = frame.desk.state.setup
    typed = tuple(one for one in SIDES if (one in setup.typed) != (one == side))
    frame.desk.run(ChangeSetup(replace(setup, typed=typed)))
