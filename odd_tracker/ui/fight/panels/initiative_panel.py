"""The two initiative dice and the winner's choice."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRect, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from odd_tracker.domain.prompts import AskChoice, AskInitiative
from odd_tracker.domain.sheet import SIDES
from odd_tracker.report import words
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.widgets.parts import CENTRE, KeyButton, Panel, Text, draw_box, draw_text
from odd_tracker.ui.widgets.theme import colour, px

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0))


class _Dice(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[tuple[int, ...], tuple[int, ...]] = ((0, 0), (0, 0))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(116, 49 + px(17))

    def show_dice(self, dice: tuple[int, ...], modifiers: tuple[int, ...]) -> None:
        if (dice, modifiers) != self._shown:
            self._shown = dice, modifiers
            rolled = f"party {dice[0]}, foes {dice[1]}" if all(dice) else "not rolled"
            self.setAccessibleName(f"Initiative: {rolled}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, (side, pips, modifier) in enumerate(zip(SIDES, *self._shown, strict=True)):
                die = QRect(index * 58 + 6, 0, 45, 45)
                draw_box(painter, die, "card", side if pips else "line", 8, 2)
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(side))
                centre = QPointF(die.center()) + QPointF(1, 1)
                for x, y in (*_CORNERS[: pips // 2 * 2], *[(0, 0)] * (pips % 2)):
                    painter.drawEllipse(centre + QPointF(x, y) * 11, 3.4, 3.4)
                name = words.SIDE_TITLES[side] + (words.signed(modifier) if modifier else "")
                under = QRect(die.left() - 7, 48, 59, px(17))
                draw_text(painter, under, name, side, 11 - 2 * bool(modifier), True, CENTRE)


class InitiativePanel(Panel):
    def __init__(self, desk: Desk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._desk, self._actions = desk, actions
        heading, self._dice = Text(10, "muted", bold=True), _Dice()
        heading.show_text("INITIATIVE")
        self.verdict = Text(12, lines=2)
        self._default, self._wait = KeyButton(), KeyButton()
        buttons = QHBoxLayout()
        buttons.setSpacing(4)
        for button in (self._default, self._wait):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the Now card has the same two
            buttons.addWidget(button)
        buttons.addStretch()
        layout = QGridLayout(self)
        layout.setContentsMargins(8, 8, 6, 6)
        layout.setHorizontalSpacing(4)
        layout.setVerticalSpacing(4)
        layout.addWidget(heading, 0, 0, 1, 2)
        layout.addWidget(self._dice, 1, 0)
        beside = QVBoxLayout()
        beside.addStretch()
        beside.addWidget(self.verdict)
        beside.addLayout(buttons)
        beside.addStretch(2)
        layout.addLayout(beside, 1, 1)
        layout.setColumnStretch(1, 1)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(240), px(98) + 18)

    def refresh(self) -> None:
        state, asked = self._desk.state, self._desk.encounter.prompt()
        progress, winner = state.progress, state.progress.winner
        self._dice.show_dice(progress.initiative or (0, 0), state.setup.initiative_modifiers)
        if progress.caught:
            verdict = words.side_does(progress.caught, "is surprised", "are surprised")
        elif winner is None:
            verdict = "A tie: roll again" if progress.initiative else "Not rolled yet"
        elif progress.first is None:
            verdict = words.side_does(winner, "wins and chooses", "win and choose")
        elif progress.first == winner:
            verdict = words.side_does(winner, "won and moves first", "won and move first")
        else:
            verdict = words.side_does(winner, "won and waits", "won and wait")
        self.verdict.show_text(verdict)
        choosing = isinstance(asked, AskChoice)
        self._default.setVisible(choosing or isinstance(asked, AskInitiative))
        self._default.offer(self._actions["accept"], "Move first" if choosing else "Roll", False)
        self._wait.setVisible(choosing)
        self._wait.offer(self._actions["wait"], "Wait", False)
