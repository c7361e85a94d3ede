"""The box for real dice, on the Now card."""

from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from odd_tracker.domain.commands import Answer, Command, RollWound, Wound
from odd_tracker.domain.journal import Action
from odd_tracker.domain.record import Refusal
from odd_tracker.model import digits, typed
from odd_tracker.report import words
from odd_tracker.report.cards.hints import foresight, taken
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.widgets.parts import is_typing

_Key = Qt.Key
_Modifier = Qt.KeyboardModifier
_TABLE_KEYS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown)
_TABLE_KEYS_WHEN_EMPTY = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End)
_TEXT_CHORDS = (_Key.Key_A, _Key.Key_C, _Key.Key_V, _Key.Key_X)


class _Took(NamedTuple):
    dice: tuple[int, ...]
    action: Action


class DiceBox(QLineEdit):
    """While it is empty, the window's keys work through it, and the arrows move in the table."""

    table_key = Signal(QKeyEvent)
    roll_typed = Signal(str)  # for the order line
    recruits_typed = Signal(str)  # for quick add
    took = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._took: _Took | None = None
        self.setObjectName("dice")
        self.setAccessibleName("Dice")
        self.setAcceptDrops(False)

    # Keys

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            chord = event.modifiers() & _Modifier.ControlModifier
            if is_typing(event) and self.selectedText() == self.text():
                self.clear()  # the key would replace a refused entry anyway, so it may be an order
            if not self.text() or (chord and event.key() not in _TEXT_CHORDS):
                event.ignore()
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, control = event.key(), event.modifiers() & _Modifier.ControlModifier
        # A number pad has no Backspace.
        star = key == _Key.Key_Asterisk and event.modifiers() & _Modifier.KeypadModifier
        if key == _Key.Key_Escape:
            if not self.text():
                self._desk.select(())
            self.clear()
        elif key in _TABLE_KEYS or (
            not self.text()
            and (key in _TABLE_KEYS_WHEN_EMPTY or (control and key == _Key.Key_Space))
        ):
            self.table_key.emit(event)
        elif star or (key == _Key.Key_Backspace and not control):
            self._rub_out(held=event.isAutoRepeat())
        else:
            super().keyPressEvent(event)
            if is_typing(event):
                self._after_typing()

    def _after_typing(self) -> None:
        if typed.begins_recruits(self.text()):
            self._hand_on()
        elif self.cursorPosition() == len(self.text()):
            self._take_quick_dice()

    def _rub_out(self, held: bool) -> None:
        if self.text():
            if self._is_quick() and self.text()[: self.cursorPosition()].endswith(" "):
                self.backspace()  # that space was put there, not typed
            self.backspace()
        elif self._took and self.taken() and not held:
            dice, self._took = self._took.dice, None
            self._desk.undo()
            self._desk.say(f"Took back {_spaced(dice)}.")

    # Quick dice

    def _is_quick(self) -> bool:
        """Whether the box holds digits that need no Enter."""
        desk = self._desk
        quick = desk.workspace.settings.quick_dice and digits.is_digits(self.text())
        return quick and bool(digits.wanted(desk.prompt))

    def _take_quick_dice(self) -> None:
        desk = self._desk
        try:
            while self._is_quick():
                found = digits.take(self.text(), desk.encounter, desk.caller)
                if not found.complete:
                    self._wait_with(found)
                    return
                self._run(Answer(found.dice, who=desk.caller), left=found.rest)
        except Refusal as refusal:
            self._refuse(refusal)

    def _wait_with(self, found: digits.Taken) -> None:
        self.setText(found.text)
        if found.impossible:  # the next digit takes its place
            self.setSelection(len(found.text) - len(found.rest), len(found.rest))
            self._desk.refuse(digits.why_not(found, self._desk.prompt))

    def taken(self) -> str:
        """What quick dice took, for as long as that is the last thing done."""
        done = self._desk.encounter.actions if self._took else []
        if self._took and done and done[-1] is self._took.action:
            return taken(_spaced(self._took.dice), self._took.action, self._desk.state)
        return ""

    # Enter

    def _command(self) -> Command:
        desk = self._desk
        return typed.box_command(self.text(), desk.prompt, desk.state, desk.selected, desk.caller)

    def foresight(self) -> str:
        """What Enter would do with the text, in a few words."""
        desk = self._desk
        if place := typed.meant_for(self.text()):
            return "a free roll" if place == "order line" else "for quick add"
        with suppress(Refusal):
            if self._is_quick():
                found = digits.take(self.text(), desk.encounter, desk.caller)
                if found.rest and not (found.complete or found.impossible):
                    whole = digits.is_a_roll(found, desk.prompt)
                    return "another digit, or Enter" if whole else "another digit"
            command = self._command()
            action = desk.encounter.preview(command)
            if isinstance(command, Wound | RollWound):
                return words.names(desk.state, command.who, 2)
            if typed.lacks_damage(command, desk.prompt):
                return "hit: and the damage?"
            result = foresight(action, desk.state) if action else ""
            if isinstance(command, Answer) and command.dice[1:] and self.text().isdigit():
                return words.dotted(_spaced(command.dice), result)
            return result
        return ""

    def accept(self) -> None:
        """What was typed stays in the box unless it is taken."""
        desk, text = self._desk, self.text()
        if typed.meant_for(text):
            self._hand_on()
            return
        try:
            command = self._command()
            waits = typed.lacks_damage(command, desk.prompt) and not text.endswith(" ")
            if waits and not typed.is_rolled(desk.prompt, desk.state):
                desk.encounter.preview(command)  # an impossible roll is refused now
                self.setText(f"{text} ")
                desk.say("A hit. Type the damage, or press Enter to have it rolled.")
            else:
                self._run(command)
        except Refusal as refusal:
            self._refuse(refusal)

    def _run(self, command: Command, left: str = "") -> None:
        quick = self._is_quick()
        changed = self._desk.run(command)
        self.setText(left)
        if quick and changed and isinstance(command, Answer):
            self._took = _Took(command.dice, self._desk.encounter.actions[-1])
            self.took.emit()

    def _refuse(self, refusal: Refusal) -> None:
        self._desk.refuse(str(refusal))
        self.selectAll()

    def _hand_on(self) -> None:
        text = self.text()
        self.clear()
        adds = typed.meant_for(text) == "quick add"
        (self.recruits_typed if adds else self.roll_typed).emit(text)


def _spaced(dice: tuple[int, ...]) -> str:
    return " ".join(map(str, dice))
