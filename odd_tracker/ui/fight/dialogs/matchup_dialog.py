"""Any two combatants: who strikes first and why, and how each of their weapons would do."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import are_comrades, are_enemies, stance_of
from odd_tracker.domain.forecast import Prospects
from odd_tracker.domain.prompts import AskAttack
from odd_tracker.domain.state import State
from odd_tracker.report.explain import odds as worded
from odd_tracker.rules.analysis.odds import odds
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.fight.dialogs.side_dialog import SideDialog
from odd_tracker.ui.widgets.figures import Figure, Headline, Rows, inside
from odd_tracker.ui.widgets.parts import Panel, Text, label
from odd_tracker.ui.widgets.theme import px


def _entry(one: Combatant, state: State) -> str:
    parts = [one.name, f"HD {one.sheet.hit_dice}, AC {one.sheet.ac}"]
    if one.sheet.faction and one.side == "foes":
        parts.append(f"{one.sheet.faction}, {stance_of(state, one)}")
    return "  ·  ".join(parts)


class _Corner(Panel):
    """One of the two, and all that it can do to the other."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.picker = QComboBox()
        self.picker.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.picker.setAccessibleName(title.replace("&", ""))
        caption = label(title, "muted")
        caption.setBuddy(self.picker)
        self.needs, self.damage = Figure("Needs"), Figure("Damage a round")
        self.hits = Figure("Hits to kill")
        self.remarks = Text(12, "muted", lines=2)
        self.weapons = Rows(worded.HEADINGS, worded.EXPLANATIONS, worded.HEADINGS.index("Chance"))
        self.weapons.setAccessibleName("Weapons")
        top, figures = QHBoxLayout(), QHBoxLayout()
        top.addWidget(caption)
        top.addWidget(self.picker, 1)
        for figure in (self.needs, self.damage, self.hits):
            figures.addWidget(figure)
        layout = inside(self)
        layout.addLayout(top)
        layout.addLayout(figures)
        layout.addWidget(self.remarks)
        layout.addWidget(self.weapons, 1)
        self._names: dict[int, str] = {}

    @property
    def who(self) -> int:
        return int(self.picker.currentData() or 0)

    def offer(self, names: dict[int, str], who: int) -> None:
        self.picker.blockSignals(True)
        if names != self._names:
            self._names = names
            self.picker.clear()
            for one, name in names.items():
                self.picker.addItem(name, one)
        self.picker.setCurrentIndex(self.picker.findData(who))
        self.picker.blockSignals(False)

    def show_prospects(self, found: Prospects, state: State) -> None:
        best = found.best
        self.needs.show_value(worded.needs(best), f"{best.attacks[0].dice} · {worded.chance(best)}")
        self.damage.show_value(worded.mean(best.damage))
        self.hits.show_value(worded.mean(best.hits))
        self.remarks.show_text(worded.remarks(found, state))
        self.weapons.show_rows(
            [worded.row(one) for one in found.every],
            [
                "accent" if one is best else "text" if one.carried else "muted"
                for one in found.every
            ],
        )


class MatchupDialog(SideDialog):
    def __init__(self, desk: Desk, parent: QWidget | None = None) -> None:
        super().__init__(desk, parent, "Matchup", QSize(px(1100), px(500)))
        self.corners = (_Corner("&Attacker"), _Corner("&Defender"))
        self.first_blows = [(Text(10, "muted", True), Text()) for _ in range(3)]
        self.armory = QCheckBox("&Every weapon in the tables")
        self.swap, close = QPushButton("&Swap who closes"), QPushButton("Close")
        self.empty = label("A matchup takes two combatants. Add them in the window.", "muted")
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._lead = Headline()
        lines = QGridLayout()
        lines.setColumnMinimumWidth(0, px(128))
        lines.setColumnStretch(1, 1)
        for row, texts in enumerate(self.first_blows):
            for column, text in enumerate(texts):
                lines.addWidget(text, row, column, Qt.AlignmentFlag.AlignVCenter)
        inside(self._lead).addLayout(lines)
        both, foot = QHBoxLayout(), QHBoxLayout()
        for corner in self.corners:
            both.addWidget(corner, 1)
            corner.picker.currentIndexChanged.connect(self.follow)
        foot.addWidget(self.armory, 1)
        for button in (self.swap, close):
            button.setAutoDefault(False)
            foot.addWidget(button)
        layout = QVBoxLayout(self)
        layout.addWidget(self._lead)
        layout.addWidget(self.empty, 1)
        layout.addLayout(both, 1)
        layout.addLayout(foot)
        QWidget.setTabOrder(self.corners[0].picker, self.corners[1].picker)
        self.armory.toggled.connect(self.follow)
        self.swap.clicked.connect(lambda: self._show(self.corners[1].who, self.corners[0].who))
        close.clicked.connect(self.close)
        desk.selection_changed.connect(self._follow_selection)

    def begin(self) -> None:
        """Starts from the selection, or else from the blow or shot that is asked."""
        wanted, asked = self.desk.selected[:2], self.desk.prompt
        if isinstance(asked, AskAttack) and wanted in ((), (asked.attack.striker,)):
            wanted = (asked.attack.striker, asked.attack.target)
        one, other = self._pair(*wanted)
        pair = self.desk.state.combatants[one].pair_with(other) if other else None
        self._show(*((pair.attacker, pair.defender) if pair else (one, other)))
        self.corners[0].picker.setFocus()

    def _follow_selection(self) -> None:
        if self.isVisible() and len(self.desk.selected) == 2:
            self.begin()

    def follow(self) -> None:
        self._show(self.corners[0].who, self.corners[1].who)

    def _pair(self, first: int = 0, second: int = 0) -> tuple[int, int]:
        """Fills a gap with the likeliest: a foe in contact, or else the first enemy standing."""
        state = self.desk.state
        everyone = sorted(state.in_order(), key=lambda one: not one.present)
        if len(everyone) < 2:
            return 0, 0
        one = state.combatants.get(first, everyone[0])

        def unlikely(foe: Combatant) -> tuple[bool, ...]:
            apart, at_peace = not one.pair_with(foe.id), not are_enemies(state, one, foe)
            return (foe is one, foe.id != second, apart, at_peace, are_comrades(one, foe))

        return one.id, min(everyone, key=unlikely).id

    def _show(self, attacker: int, defender: int) -> None:
        state, pair = self.desk.state, self._pair(attacker, defender)
        for part in (self._lead, *self.corners, self.swap, self.armory):
            part.setVisible(all(pair))
        self.empty.setVisible(not all(pair))
        if not all(pair):
            return
        names = {one.id: _entry(one, state) for one in state.in_order()}
        found = odds(state, self.desk.encounter.tables, *pair, self.armory.isChecked())
        self.corners[0].offer(names, pair[0])
        self.corners[1].offer({who: names[who] for who in names if who != pair[0]}, pair[1])
        for corner, prospects in zip(self.corners, (found.attacker, found.defender), strict=True):
            corner.show_prospects(prospects, state)
        told = worded.first_blows(found, state)
        for row, texts in enumerate(self.first_blows):
            for text in texts:
                text.setVisible(row < len(told))
        for (caption, sentence), (when, why) in zip(self.first_blows, told, strict=False):
            caption.show_text(when.upper())
            sentence.show_text(why)
