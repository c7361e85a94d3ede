"""The box for real dice, on the Now card."""

from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from odd_tracker.domain.commands import Answer, Command, RollWound, Wound
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.record import Refusal
from odd_tracker.model import digits, typed
from odd_tracker.report import words
from odd_tracker.report.cards.hints import foresight, taken
from odd_tracker.ui.desk import BaseDesk, Desk
from odd_tracker.ui.widgets.parts import is_typing

_Key = Qt.Key
_Modifier = Qt.KeyboardModifier
_TABLE_KEYS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_PageUp, _Key.Key_PageDown)
_TABLE_KEYS_WHEN_EMPTY = (_Key.Key_Left, _Key.Key_Right, _Key.Key_Home, _Key.Key_End)
_TEXT_CHORDS = (_Key.Key_A, _Key.Key_C, _Key.Key_V, _Key.Key_X)


class _Took(NamedTuple):
    dice: tuple[int, ...]
    action: tuple[Any, ...]


class BaseDiceBox(QLineEdit):
    """While it is empty, the window's keys work through it, and the arrows move in the table."""

    table_key = Signal(QKeyEvent)
    roll_typed = Signal(str)  # for the order line
    recruits_typed = Signal(str)  # for quick add
    took = Signal()

    def __init__(self, desk: BaseDesk) -> None:
        super().__init__()
        self._desk = desk
        self._took: _Took | None = None
        self.setObjectName("dice")
        self.setAccessibleName("Dice")
        self.setAcceptDrops(False)

    # What the prompt makes of the text

    def _throws(self) -> list[Throw]:
        raise NotImplementedError

    def _digits(self) -> digits.Taken:
        raise NotImplementedError

    def _answer(self, dice: tuple[int, ...]) -> Answer:
        return Answer(dice)

    def _command(self) -> Command:
        raise NotImplementedError

    def _foresee(self, command: Command) -> str:
        raise NotImplementedError

    def _tell_taken(self, dice: str, action: tuple[Any, ...]) -> str:
        return f"Took {dice}."

    def _waits_for_more(self, command: Command) -> bool:
        return False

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
        return quick and bool(self._throws())

    def _take_quick_dice(self) -> None:
        try:
            while self._is_quick():
                found = self._digits()
                if not found.complete:
                    self._wait_with(found)
                    return
                self._run(self._answer(found.dice), left=found.rest)
        except Refusal as refusal:
            self._refuse(refusal)

    def _wait_with(self, found: digits.Taken) -> None:
        self.setText(found.text)
        if found.impossible:  # the next digit takes its place
            self.setSelection(len(found.text) - len(found.rest), len(found.rest))
            self._desk.refuse(digits.why_not(found, self._throws()))

    def taken(self) -> str:
        """What quick dice took, for as long as that is the last thing done."""
        if self._took and self._desk.last_action is self._took.action:
            return self._tell_taken(_spaced(self._took.dice), self._took.action)
        return ""

    # Enter

    def foresight(self) -> str:
        """What Enter would do with the text, in a few words."""
        desk = self._desk
        if place := typed.meant_for(self.text()):
            return "a free roll" if place == "order line" else "for quick add"
        with suppress(Refusal):
            if self._is_quick():
                found = self._digits()
                if found.rest and not (found.complete or found.impossible):
                    whole = digits.is_a_roll(found, self._throws())
                    return "another digit, or Enter" if whole else "another digit"
            command = self._command()
            if isinstance(command, Wound | RollWound):
                desk.journal.preview(command)
                return words.names(desk.state, command.who, 2)
            return self._foresee(command)
        return ""

    def accept(self) -> None:
        """What was typed stays in the box unless it is taken."""
        if typed.meant_for(self.text()):
            self._hand_on()
            return
        try:
            command = self._command()
            if not self._waits_for_more(command):
                self._run(command)
        except Refusal as refusal:
            self._refuse(refusal)

    def _run(self, command: Command, left: str = "") -> None:
        quick = self._is_quick()
        changed = self._desk.run(command)
        if left != self.text():
            self.setText(left)
        if quick and changed and isinstance(command, Answer):
            self._took = _Took(command.dice, self._desk.last_action)
            self.took.emit()

    def _refuse(self, refusal: Refusal) -> None:
        self._desk.refuse(str(refusal))
        self.selectAll()

    def _hand_on(self) -> None:
        text = self.text()
        self.clear()
        adds = typed.meant_for(text) == "quick add"
        (self.recruits_typed if adds else self.roll_typed).emit(text)


class DiceBox(BaseDiceBox):
    _desk: Desk

    def _throws(self) -> list[Throw]:
        return digits.wanted(self._desk.prompt)

    def _digits(self) -> digits.Taken:
        return digits.take(self.text(), self._desk.encounter, self._desk.caller)

    def _answer(self, dice: tuple[int, ...]) -> Answer:
        return Answer(dice, who=self._desk.caller)

    def _command(self) -> Command:
        desk = self._desk
        return typed.box_command(self.text(), desk.prompt, desk.state, desk.selected, desk.caller)

    def _foresee(self, command: Command) -> str:
        desk = self._desk
        action = desk.encounter.preview(command)
        if typed.lacks_damage(command, desk.prompt):
            return "hit: and the damage?"
        result = foresight(action, desk.state) if action else ""
        if isinstance(command, Answer) and command.dice[1:] and self.text().isdigit():
            return words.dotted(_spaced(command.dice), result)
        return result

    def _tell_taken(self, dice: str, action: tuple[Any, ...]) -> str:
        return taken(dice, action, self._desk.state)

    def _waits_for_more(self, command: Command) -> bool:
        desk, text = self._desk, self.text()
        lacks = typed.lacks_damage(command, desk.prompt) and not text.endswith(" ")
        if not lacks or typed.is_rolled(desk.prompt, desk.state):
            return False
        desk.encounter.preview(command)  # an impossible roll is refused now
        self.setText(f"{text} ")
        desk.say("A hit. Type the damage, or press Enter to have it rolled.")
        return True


def _spaced(dice: tuple[int, ...]) -> str:
    return " ".join(map(str, dice))
