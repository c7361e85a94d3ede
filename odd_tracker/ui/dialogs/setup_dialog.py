"""The encounter's title, distance, light and notes."""

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from odd_tracker.domain.commands import ChangeRules, ChangeSetup, Together
from odd_tracker.domain.fields import read_name
from odd_tracker.domain.options import show_option, with_option
from odd_tracker.model.typed import read_place
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.dialogs.form import FormDialog
from odd_tracker.ui.theme import px


class SetupDialog(FormDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "Setup", width=480)
        self._desk, state = desk, desk.state
        setup, unit = state.setup, "feet" if state.options.scale == "dungeon" else "yards"
        self.line("title", "Title", setup.title).selectAll()
        distance = self.line("distance", f"Starting distance, {unit}", f"{setup.distance * 10:g}")
        distance.setEnabled(not state.progress.round)
        hint = "open, or 1 for a doorway, 3 for a corridor"
        self.line("frontage", "Frontage", show_option(state.options, "frontage"), hint)
        for side, modifier in zip(("Party", "Foes"), setup.initiative_modifiers, strict=True):
            self.line(side, f"{side}: initiative modifier", f"{modifier or ''}", "none")
        self._daylight = self.tick("daylight", "Full daylight", setup.daylight)
        self._notes = self.add("notes", "Your notes", QPlainTextEdit(setup.notes))
        self._notes.setTabChangesFocus(True)
        self._notes.setFixedHeight(px(110))

    def submit(self) -> None:
        state = self._desk.state
        party, foes = (self.number(side, -5, 5, blank=0) for side in ("Party", "Foes"))
        setup = replace(
            state.setup,
            title=self.read("title", read_name),
            distance=self.read("distance", read_place),
            initiative_modifiers=(party, foes),
            daylight=self._daylight.isChecked(),
            notes=self._notes.toPlainText(),
        )
        options = with_option(state.options, "frontage", self.text("frontage").strip() or "open")
        self._desk.encounter.run(Together((ChangeSetup(setup), ChangeRules(options, state.house))))
