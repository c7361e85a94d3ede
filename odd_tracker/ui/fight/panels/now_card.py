"""The one thing to decide now, and the box for real dice."""

import re
from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QEnterEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from odd_tracker.report.cards.card import Card, Figure
from odd_tracker.report.keyboard import own_keys
from odd_tracker.ui.desk import BaseDesk
from odd_tracker.ui.fight.panels.dice_box import BaseDiceBox
from odd_tracker.ui.widgets.parts import (
    KeyButton,
    Panel,
    Text,
    draw_text,
    key_name,
    tooltip,
)
from odd_tracker.ui.widgets.screen_reader import announce, listening
from odd_tracker.ui.widgets.theme import metrics, px, text_width

_MOST_BUTTONS = 10
_GAP = 6
_AFTER_THE_TITLE = 300  # milliseconds; a screen reader names a new window first
_LINES, _LAST_LINES = 2, 6  # of the reason
_DIE = re.compile(r"D(?=\d)")


class _Needs(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figure = Figure()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(px(70) + 95, px(70))

    def show_figure(self, figure: Figure) -> None:
        if figure != self.figure:
            self.figure = figure
            self.setAccessibleName(" ".join(figure))
            self.setToolTip("")
            self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self.setToolTip(tooltip(self.figure.detail))

    def paintEvent(self, event: QPaintEvent) -> None:
        title, value, note, detail = self.figure
        size, width = 26 if len(value) < 7 else 19, self.width()
        with QPainter(self) as painter:
            draw_text(painter, QRect(0, 0, width, px(14)), title.upper(), "muted", 10, True)
            draw_text(painter, QRect(0, px(15), width, px(36)), value, "text", size, True)
            left = text_width(value, size, True) + px(7)
            draw_text(painter, QRect(left, px(20), width - left, px(33)), note, "muted", 12)
            draw_text(painter, QRect(0, px(51), width, px(16)), detail, "muted", 11)


class NowCard(Panel):
    fill, edge = "now", "now_line"

    def __init__(self, desk: BaseDesk, actions: Mapping[str, QAction], box: BaseDiceBox) -> None:
        super().__init__()
        self._desk, self._actions = desk, actions
        self.card = Card((), "", ())
        self._more_lines = 0
        self._announced = ("", 0)
        self._said: tuple[str, str] = ("", "")
        self.headline, self.reason = Text(19), Text(13, "muted", lines=_LINES)
        self.needs, self.box = _Needs(), box
        self._dice, self.foresight = Text(10, "muted", bold=True), Text(11)
        self.buttons = [KeyButton() for _ in range(_MOST_BUTTONS)]
        self.numbers_button = KeyButton()
        self.numbers_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._lay_out()
        self.box.textChanged.connect(self._foresee)
        self.box.took.connect(self._show_reason)
        desk.said.connect(self._say)
        desk.warned.connect(self._warn)

    def _lay_out(self) -> None:
        words_, entry, top, buttons = QVBoxLayout(), QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        words_.setSpacing(1)
        words_.addWidget(self.headline)
        words_.addWidget(self.reason)
        words_.addStretch()
        entry.setSpacing(2)
        for widget in (self._dice, self.box, self.foresight):
            entry.addWidget(widget)
        entry.addStretch()
        top.setSpacing(12)
        top.addLayout(words_, 1)
        top.addWidget(self.needs)
        top.addLayout(entry)
        buttons.setSpacing(_GAP)
        for button in self.buttons:
            buttons.addWidget(button)
        buttons.addStretch()
        buttons.addWidget(self.numbers_button)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(15, 9, 13, 9)
        layout.setSpacing(0)
        layout.addLayout(top)
        layout.addLayout(buttons)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(px(600), px(98) + 18 + self._more_lines * metrics(13).height())

    def refresh(self) -> None:
        desk = self._desk
        self.card = desk.card()
        self._said = ("", "")
        self.headline.show_spans([(text, side or "") for text, side in self.card.headline])
        self.needs.show_figure(self.card.figure)
        self.needs.setVisible(bool(self.card.figure.value))
        self._dice.show_text(_DIE.sub("d", (self.card.dice or self.card.box).upper()))
        self.box.setFixedWidth(px(50) + 82)
        self.buttons[0].show_fill("accent" if desk.has_default else "card")
        self._offer_buttons()
        self._foresee()
        self._announce_prompt()

    def showEvent(self, event: QShowEvent) -> None:
        QTimer.singleShot(_AFTER_THE_TITLE, self, self._announce_prompt)

    def _announce_prompt(self) -> None:
        """Once for each action, however often the card is drawn."""
        if not (self.isVisible() and listening()):
            return
        parts = (self.headline.text(), " ".join(self.card.figure[:3]).strip(), self.card.reason)
        told = " ".join(part if part[-1] in ".?" else f"{part}." for part in parts if part)
        if (told, self._desk.journal.cursor) != self._announced:
            self._announced = (told, self._desk.journal.cursor)
            announce(self, told)

    def _offer_buttons(self) -> None:
        offers = [(self._actions[key], text) for key, text in self.card.buttons]
        key, text = ("click_dice", "Dice…") if self.card.dice else ("wound", "Wound…")
        self.numbers_button.offer(self._actions[key], text, shows_key=False)
        room = self.width() - 28 - KeyButton.width_for(text, "")
        keys = [key_name(action) for action, _ in offers]
        if keys and self.card.buttons[0][0] == "experience" and self._desk.has_default:
            keys[0] = key_name(self._actions["accept"])

        def width() -> int:
            return sum(
                KeyButton.width_for(t, k) + _GAP for (_, t), k in zip(offers, keys, strict=True)
            )

        # Where they would not fit, the longest keys go unshown first. The menus still name them.
        while width() > room and any(keys):
            keys[keys.index(max(keys, key=len))] = ""
        while width() > room + KeyButton.width_for(text, "") and len(offers) > 1:
            del offers[-1], keys[-1]
        self.numbers_button.setVisible(width() <= room and bool(self._desk.state.combatants))
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(offers))
            if index < len(offers):
                button.offer(*offers[index], bool(keys[index]), keys[index])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._offer_buttons()
        self._fit_reason()

    def _say(self, message: str, refused: bool) -> None:
        self._tell(message, "bad" if refused else "good")

    def _warn(self, message: str) -> None:
        self._tell(message, "warning")

    def _tell(self, message: str, tone: str) -> None:
        self._said = (message, tone)
        announce(self, message, urgent=tone == "bad")
        self._show_reason()

    def _show_reason(self) -> None:
        spans = [(self.card.reason, "")]
        if aside := self._desk.aside():
            spans = [
                (f"{aside} ", "text"),
                *(() if self._desk.state.setup.way == "steps" else spans),
            ]
        elif self.card.reminder:
            spans.insert(0, (f"{self.card.reminder} ", "warning"))
        message, role = self._said
        if not message and (taken := self.box.taken()):
            message, role = f"{taken} {own_keys('Backspace')} takes it back.", "good"
        if message:
            spans = [(message, role)] if role == "bad" else [(f"{message} ", role), *spans]
        self.reason.show_spans(spans)
        self._fit_reason()

    def _fit_reason(self) -> None:
        """Only the last card grows, so that the table stands still during a fight."""
        most = _LAST_LINES if self.card.long else _LINES
        if self.card.long and (layout := self.layout()):
            layout.activate()  # for the reason's width
        if (more := self.reason.grow(_LINES, most) - _LINES) != self._more_lines:
            self._more_lines = more
            self.updateGeometry()

    def _foresee(self) -> None:
        """Says what the typed dice would do, before Enter does it."""
        self._said = ("", "")
        if self.box.text():
            text = self.box.foresight()
            self.foresight.show_text(text, "good" if "hit:" in text else "muted")
        else:
            example = self.card.example or ("" if self.card.dice else "−3 or +1d6")
            self.foresight.show_text(f"such as {example}" if example else "", "muted")
        self._show_reason()

    def accept(self) -> None:
        self.box.accept()
