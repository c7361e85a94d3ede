"""The title, the rules in use, undo and whether the fight is saved."""

from collections.abc import Mapping

from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from odd_tracker.domain.state import Way
from odd_tracker.report import words
from odd_tracker.report.log.entries import label as action_label
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.widgets.parts import KeyButton, Text, elided
from odd_tracker.ui.widgets.theme import metrics, px

WAYS: dict[Way, str] = {"guided": "Guided", "miniatures": "Miniatures", "steps": "Steps only"}
_LABELS = {"order_line": "Order", "quick_add": "Add", "print": "Print"}


class Header(QWidget):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk, self._actions = desk, actions
        self.title, self.rules, self.saved = (
            Text(17, bold=True),
            Text(13, "muted"),
            Text(12, "good"),
        )
        self._buttons = {key: KeyButton() for key in ("undo", "way", *_LABELS)}
        layout = QHBoxLayout(self)
        layout.setContentsMargins(2, 0, 0, 0)
        layout.setSpacing(6)
        layout.addWidget(self.title)
        layout.addWidget(self.rules, 1)
        for button in self._buttons.values():
            layout.addWidget(button)
        layout.addSpacing(4)
        layout.addWidget(self.saved)

    def refresh(self) -> None:
        encounter = self._desk.encounter
        state, roomy = encounter.state, self.width() >= px(1150)
        width = metrics(17, True).horizontalAdvance(state.setup.title) + px(8)
        self.title.setFixedWidth(min(width, self.width() // 3))
        self.title.show_text(state.setup.title)
        options = state.options
        self.rules.show_text(
            words.dotted(
                f"Round {state.progress.round}" if state.progress.round else "Prep",
                "Chainmail 2d6" if options.attack == "chainmail" else "d20",
                f"{options.scale} scale",
                f"frontage {options.frontage}" * (options.frontage != "open"),
                "daylight" * state.setup.daylight,
            )
        )
        undo = "Undo"
        if encounter.cursor:
            last = encounter.actions[-1]
            undo = elided(f"Undo: {action_label(last, state)}", px(230 if roomy else 170))
        labels = {"undo": undo, "way": WAYS[state.setup.way], **_LABELS}
        for key, button in self._buttons.items():
            button.offer(self._actions[key], labels[key], roomy or key == "order_line")
        self.show_save()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def show_save(self) -> None:
        encounter = self._desk.encounter
        self.saved.setFixedWidth(px(66))
        if encounter.save_status.unsaved:
            self.saved.show_text("Not saved", "bad")
        else:
            self.saved.show_text("✓ Saved" if encounter.path else "")
