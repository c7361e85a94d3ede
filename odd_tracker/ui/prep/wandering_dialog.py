"""Wandering monsters, rolled in the open."""

from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QSpinBox

from odd_tracker.domain.commands import Add, Together
from odd_tracker.domain.nouns import plural
from odd_tracker.model.prep import Prep
from odd_tracker.model.workspace import CannotOpen
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.prep.bestiary_dialog import show_monster
from odd_tracker.ui.prep.saved_party import joining_a_new_fight
from odd_tracker.ui.prep.switching import begin
from odd_tracker.ui.prep.tool_dialog import ToolDialog
from odd_tracker.ui.widgets.grid import Card
from odd_tracker.ui.widgets.parts import label
from odd_tracker.ui.widgets.theme import px

_REMEMBERED = "dungeon level"


class WanderingDialog(ToolDialog):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame, "Wandering monsters", "Start a new encounter", 600, 440)
        self.prep = Prep(self.desk.encounter.tables)
        self.level, self.count = QSpinBox(minimum=1, maximum=99), QLineEdit()
        self._rolled_for = 0
        self.fields["count"] = self.count
        self.count.setFixedWidth(px(64))
        last = self.desk.workspace.settings.layout.get(_REMEMBERED, "")
        self.level.setValue(int(last[:2]) if last.isdecimal() else 1)
        self.rolls, self.card = label(tone="muted", wrap=True), Card("What comes")
        top = QHBoxLayout()
        for title, widget in (("Dungeon level", self.level), ("How many", self.count)):
            widget.setAccessibleName(title)
            top.addWidget(label(title))
            top.addWidget(widget)
            top.addSpacing(px(12))
        top.addStretch()
        self.body.addLayout(top)
        self.body.addWidget(self.rolls)
        self.body.addWidget(self.card, 1)
        self.body.addLayout(self.tools)
        self.tool("&Roll again", self._roll, "Ctrl+R")
        self.tool("&Add to this encounter", self._add_here)
        self.tab_through(self.level, self.count)
        self.level.selectAll()
        self.level.valueChanged.connect(self._change_level)
        self.count.textEdited.connect(self.refresh)
        self.attempt(self._roll)

    def _change_level(self, level: int) -> None:
        if level != self._rolled_for:  # Enter sends the same level again
            self.attempt(self._roll)

    def _roll(self) -> None:
        self._rolled_for = self.level.value()
        dice = self.desk.encounter.dice
        self.rolled = rolled = self.prep.wanderers(self.level.value(), dice)
        self.count.setText(str(rolled.number))
        self.rolls.setText(
            f"A d6 shows {rolled.table_roll}: table {rolled.table}. "
            f"Its d{rolled.die} shows {rolled.result_roll}: {rolled.result}. "
            f"2d4 show {rolled.number_roll}: up to {rolled.hit_dice} hit dice of them, "
            "and no more than usually appear."
        )

    def refresh(self) -> None:
        monster = self.rolled.monster
        title = f"{self.count.text()} × {monster.name}"
        show_monster(self.card, title, monster, self.prep.tables)

    def _adding(self) -> Add:
        self.desk.workspace.remember_layout({_REMEMBERED: str(self.level.value())})
        return self.prep.adding(self.rolled.monster, self.count.text())

    def _add_here(self) -> None:
        self.desk.run(self._adding())
        self.reject()

    def submit(self) -> None:
        name, problem = self.rolled.monster.name, ""
        try:
            party = joining_a_new_fight(self.frame)
        except CannotOpen as fault:
            party, problem = (), str(fault)
        kind = name if self.count.text().strip() == "1" else plural(name)
        title = f"{kind}, wandering on level {self.level.value()}"
        begin(self.frame, title, Together((*party, self._adding())))
        if problem:
            self.desk.refuse(f"The party did not join. {problem}")
