"""The encounter's title, scale, distance, light and notes."""

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from odd_tracker.domain.commands import ChangeRules, ChangeSetup, Together
from odd_tracker.domain.fields import read_name
from odd_tracker.domain.options import show_option, with_option
from odd_tracker.domain.record import replace
from odd_tracker.model.typed import read_place
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.widgets.form import FormDialog
from odd_tracker.ui.widgets.theme import px


class SetupDialog(FormDialog):
    def __init__(self, desk: Desk, parent: QWidget) -> None:
        super().__init__(parent, "Setup", width=540)
        self._desk, state = desk, desk.state
        setup = state.setup
        self.text_field("title", "Title", setup.title).selectAll()
        distance = self.text_field("distance", "Starting distance", f"{setup.distance * 10:g}")
        distance.setEnabled(not state.progress.round)
        scales = {"dungeon": "feet, in a dungeon", "wilderness": "yards, in the wilderness"}
        self._scale = self.choice("scale", "Measured in", scales, str(state.options.scale))
        hint = "open, or 1 for a doorway, 3 for a corridor"
        self.text_field("frontage", "Frontage", show_option(state.options, "frontage"), hint)
        for side, modifier in zip(("Party", "Foes"), setup.initiative_modifiers, strict=True):
            self.text_field(side, f"{side}: initiative modifier", f"{modifier or ''}", "none")
        chances = {0: "never", **{n: f"{n} in 6" for n in range(1, 6)}, 6: "always"}
        self._surprise = [
            self.choice(
                f"{side} surprised",
                f"{side}: chance of being surprised",
                chances,
                min(6, max(0, on)),
            )
            for side, on in zip(("Party", "Foes"), setup.surprise, strict=True)
        ]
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
            surprise=(self._surprise[0](), self._surprise[1]()),
            daylight=self._daylight.isChecked(),
            notes=self._notes.toPlainText(),
        )
        options = with_option(state.options, "frontage", self.text("frontage").strip() or "open")
        options = with_option(options, "scale", self._scale())
        # The scale comes first, so that the log gives the distance in its unit.
        self._desk.run(Together((ChangeRules(options, state.house), ChangeSetup(setup))))
