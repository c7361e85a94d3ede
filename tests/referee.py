"""Drives the window as a referee does, with real key events, and counts the keys."""

from random import Random

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from odd_tracker.domain.dice import RolledDice
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.examples import example_state
from odd_tracker.model.workspace import Workspace
from odd_tracker.ui.shell.main_window import MainWindow


class Referee:
    def __init__(self, seed=1):
        self.keys = 0
        self.dice = RolledDice(Random(seed).random)
        self.window = None

    def start(self, path=None):
        """Starts the program, closing it first if it runs."""
        self.quit()
        self.window = MainWindow(Workspace())
        self.window.desk.opened.connect(self._seed)
        self.window.start(path)
        self._seed()
        self.window.show()
        self.settle()
        return self

    def _seed(self):
        self.encounter.dice = self.dice

    def example(self, name):
        """Opens an example whose hit points are rolled from the seed."""

        self.desk.open(self.desk.workspace.adopt(Encounter(example_state(name, self.dice))))
        self.settle()
        return self

    def quit(self):
        if self.window:
            while dialog := self.dialog:
                dialog.reject()
            for side_window in self.window.side_windows.values():
                side_window.close()
                side_window.deleteLater()
            if self.encounter.flush().unsaved:
                self.encounter.close()
                self.window.hide()
            else:
                self.window.close()
            self.window.deleteLater()
            self.window = None
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        """With no window manager, nobody else gives the focus back when a dialog closes."""
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        front = self.dialog or self.window
        if front and front.isVisible() and not front.isActiveWindow():
            front.activateWindow()
        QApplication.processEvents()

    def _focus(self):
        return QApplication.activePopupWidget() or QApplication.focusWidget() or self.window

    def press(self, *chords):
        """Such as "Enter", "Ctrl+Z" or "?". A chord counts as one key."""
        for chord in chords:
            if len(chord) == 1:
                self.type(chord)
                continue
            keys = QKeySequence(chord.replace("Enter", "Return"))[0]
            QTest.keyClick(self._focus(), keys.key(), keys.keyboardModifiers())
            self.keys += 1
            self.settle()
        return self

    def type(self, text):
        for character in text:
            if character.isascii():
                QTest.keyClick(self._focus(), character)
            else:
                QTest.sendKeyEvent(
                    QTest.KeyAction.Click,
                    self._focus(),
                    Qt.Key.Key_unknown,
                    character,
                    Qt.KeyboardModifier.NoModifier,
                )
            self.keys += 1
            self.settle()
        return self

    def pad(self, text):
        """On the number pad, whose Enter is written as a new line."""
        for character in text:
            key = Qt.Key.Key_Enter if character == "\n" else Qt.Key(ord(character))
            QTest.keyClick(self._focus(), key, Qt.KeyboardModifier.KeypadModifier)
            self.keys += 1
            self.settle()
        return self

    def enter(self, *texts):
        """Types each text, and Enter after it."""
        for text in texts or ("",):
            self.type(text).press("Enter")
        return self

    def select(self, *names):
        """As a click does, at no cost in keys."""
        self.desk.select(self.named(name).id for name in names)
        self.settle()
        return self

    def click(self, *texts):
        """Clicks each of these: a choice of the open list, or else a button of the Now card."""
        picker, now = self.window.picker, self.window.now
        for text in texts:
            found = picker.list.findItems(text, Qt.MatchFlag.MatchExactly)
            if picker.isVisible() and found:
                picker.list.scrollToItem(found[0])
                widget, place = picker.list.viewport(), picker.list.visualItemRect(found[0])
            else:
                shown = [
                    button for button in (*now.buttons, now.numbers_button) if button.isVisible()
                ]
                widget = next(button for button in shown if button.accessibleName() == text)
                place = widget.rect()
            QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place.center())
            self.settle()
        return self

    def fill(self, **texts):
        """Types over fields of the open form dialog."""
        for key, text in texts.items():
            field = self.dialog.fields.get(key) or self.dialog.fields[key.replace("_", " ")]
            field.setFocus()
            if hasattr(field, "setCurrentText"):
                field.setCurrentText(text)
                assert field.currentText() == text
            else:
                field.clear()
                self.type(text)
        return self

    def run(self, command):
        self.encounter.run(command)
        self.settle()
        return self

    def until(self, reached, step):
        for _ in range(150):
            if reached():
                return self
            step()
        raise AssertionError(f"stuck at: {self.headline} / {self.message}")

    def count(self):
        """The keys since the last count."""
        keys, self.keys = self.keys, 0
        return keys

    def named(self, name):
        return next(one for one in self.state.combatants.values() if one.name == name)

    def row(self, name):
        """What the table shows for that row."""
        rows = self.window.table.view.table.rows
        return next(row.cells for row in rows if row.cells["name"] == name)

    @property
    def desk(self):
        return self.window.desk

    @property
    def encounter(self):
        return self.desk.encounter

    @property
    def state(self):
        return self.desk.state

    @property
    def prompt(self):
        return self.desk.prompt

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def headline(self):
        return self.window.now.headline.text()

    @property
    def message(self):
        """The Now card's reason, or the message in its place."""
        return self.window.now.reason.text()

    @property
    def needs(self):
        return self.window.now.needs.figure.value

    @property
    def box(self):
        return self.window.now.box.text()

    @property
    def log(self):
        return self.window.log.view.toPlainText()
