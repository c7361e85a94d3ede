"""One line for orders in the game's own words. It lies on the Now card while it is open."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QMenuBar, QVBoxLayout

from odd_tracker.domain.record import Refusal
from odd_tracker.domain.text import plain
from odd_tracker.model import named_actions, orders
from odd_tracker.report import words
from odd_tracker.ui.desk import BaseDesk, Desk
from odd_tracker.ui.fight.panels.now_card import NowCard
from odd_tracker.ui.widgets.parts import KeyButton, Panel, Text, key_name, mark_refused
from odd_tracker.ui.widgets.theme import colour, px

_Key = Qt.Key
_Modifier = Qt.KeyboardModifier
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_MOST_ROWS = 5
_UNNAMED = ("order_line",)


class _Offer(NamedTuple):
    label: str
    line: str  # what it puts in the entry
    action: str = ""


def _title(action: QAction) -> str:
    """After its submenu's, without which "As words" says nothing."""
    return " ".join(filter(None, (action.property("submenu"), action.iconText().rstrip("…"))))


class BaseOrderLine(Panel):
    """Under it hangs one list: a doubtful line's meanings, or else completions and actions."""

    fill, edge = "now", "accent"
    pasted = Signal(str)  # several lines

    def __init__(self, desk: BaseDesk, actions: Mapping[str, QAction], card: NowCard) -> None:
        super().__init__(card.window())
        self._desk, self._actions, self._card = desk, actions, card
        self._offers: Sequence[_Offer] = ()
        self._picked = ""  # the action that was taken from the list
        self._is_an_action = False  # Enter would run one
        self._titles = {key: _title(one) for key, one in actions.items() if key not in _UNNAMED}
        self.title, self.key = Text(14, bold=True), Text(12, "muted")
        self.entry, self.offers = QLineEdit(), QListWidget()
        self.preview = Text(13, lines=2)
        self.give, self.leave = KeyButton("accent"), KeyButton()
        self._lay_out()
        self.give.offer(self._action("Give the order", "Enter", self.accept), "Do it")
        self.leave.offer(self._action("Close the line", "Esc", self.dismiss), "Cancel")
        self.entry.textEdited.connect(self._follow_text)
        self.offers.itemClicked.connect(self._take_offer)
        for signal in (desk.changed, desk.selection_changed):
            signal.connect(self._follow_text)
        desk.opened.connect(self.dismiss)
        self.entry.installEventFilter(self)
        card.installEventFilter(self)

    def _action(self, text: str, key: str, slot: Callable[[], None]) -> QAction:
        action = QAction(text, self)
        action.setData(key)
        action.triggered.connect(slot)
        return action

    def _lay_out(self) -> None:
        self.entry.setAccessibleName("Order")
        self.offers.setAccessibleName("Completions")
        self.offers.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.offers.setStyleSheet(
            f"QListWidget {{ background: {colour('card').name()}; border: none;"
            f" border-radius: {px(4)}px; padding: 2px {px(4)}px; }}"
        )
        for widget in (self.offers, self.give, self.leave):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFocusProxy(self.entry)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        top, middle, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self.title, 1)
        top.addWidget(self.key, 1)
        middle.setSpacing(6)
        middle.addWidget(self.entry, 1)
        middle.addWidget(self.give)
        middle.addWidget(self.leave)
        layout.setContentsMargins(15, 9, 13, 9)
        layout.setSpacing(px(4))
        layout.addLayout(top)
        layout.addLayout(middle)
        layout.addWidget(self.preview)
        layout.addWidget(self.offers)
        layout.addStretch()

    def open(self, text: str = "") -> None:
        self.entry.setText(text)
        self._follow_text()
        self.show()
        self.entry.setFocus()

    def _place(self) -> None:
        card = self._card
        height = max(card.height(), self.sizeHint().height())
        self.setFixedSize(card.width(), height)
        self.move(card.mapTo(card.window(), QPoint()))

    # What the line would do

    def _read(self) -> orders.Reading[Any]:
        raise NotImplementedError

    def _complete(self) -> list[str]:
        raise NotImplementedError

    def _examples(self) -> str:
        raise NotImplementedError

    def _follow_text(self) -> None:
        desk, text = self._desk, self.entry.text()
        if desk.selected:
            self.title.show_text(f"Order for {words.names(desk.state, desk.selected, 3)}")
            self.entry.setPlaceholderText("What they do; or another's name, and what that one does")
        else:
            self.title.show_text("Order")
            self.entry.setPlaceholderText("Who, and then what")
        self._picked = ""
        offers = [_Offer(*choice) for choice in self._foresee()]
        if not offers and text.strip():
            offers = [_Offer(line, line) for line in self._complete() if plain(line) != plain(text)]
        found = named_actions.find(text, self._titles)
        actions = [self._offer_of(key) for key in found.keys]
        self._offer([*actions, *offers] if self._is_an_action else [*offers, *actions])

    def _offer_of(self, key: str) -> _Offer:
        title = self._titles[key]
        return _Offer(words.dotted(title, key_name(self._actions[key])), title, key)

    def _action_meant(self, reading: orders.Reading[Any]) -> str:
        """An order keeps its meaning. Only a free deed gives way, and to a whole name alone."""
        if self._picked:
            return self._picked
        found = named_actions.find(reading.text, self._titles)
        if reading.command:
            return found.meant if reading.free and found.is_exact else ""
        return found.meant if found.is_exact or not (reading.choices or reading.action) else ""

    def _foresee(self) -> tuple[tuple[str, str], ...]:
        """Shows the reading, and gives its meanings if it has several."""
        mark_refused(self.entry, False)
        self.key.show_text("Tab completes, and ↑ ↓ pick.")
        if not self.entry.text().strip():
            self.preview.show_text(self._examples(), "muted")
            return ()
        reading = self._read()
        meant = self._action_meant(reading)
        self._is_an_action = bool(meant)
        if meant:
            self.preview.show_text(f"From the menus: {self._titles[meant]}.", "good")
            self._show_key(meant)
            as_deed = ("As a free deed", f"{reading.text.strip()} (free deed)")
            return (as_deed,) if reading.free else ()
        if reading.command:
            self.preview.show_text(reading.preview, "warning" if reading.warns else "good")
        elif self._is_among_actions(reading):
            self.preview.show_text("Pick an action of the menus from the list.", "muted")
        else:
            self.preview.show_text(reading.problem, "warning" if reading.choices else "muted")
        self._show_key(reading.action)
        return reading.choices

    def _is_among_actions(self, reading: orders.Reading[Any]) -> bool:
        """It is the beginning of no order, but of an action's name."""
        if reading.choices or not named_actions.find(reading.text, self._titles).keys:
            return False
        return not reading.action and not self._complete()

    def _show_key(self, key: str) -> None:
        action = self._actions.get(key)
        if action and key_name(action):
            name = action.iconText().rstrip("…")
            self.key.show_spans([(f"{name}: its key is ", ""), (key_name(action), "text")])

    def _offer(self, offers: Sequence[_Offer]) -> None:
        self._offers = offers
        self.offers.clear()
        self.offers.addItems([offer.label for offer in offers])
        self.offers.setVisible(bool(offers))
        self.offers.setFixedHeight(self.offers.sizeHintForRow(0) * len(offers[:_MOST_ROWS]) + 4)
        self._place()

    def _step(self, by: int) -> None:
        if self._offers:
            row = max(self.offers.currentRow() + by, -1) % len(self._offers)
            self.offers.setCurrentRow(row)
            self.entry.setText(self._offers[row].line)
            self._picked = self._offers[row].action
            self._foresee()

    def _take_offer(self) -> None:
        if self._offers:
            offer = self._offers[max(self.offers.currentRow(), 0)]
            self.entry.setText(f"{offer.line.rstrip()} ")
            self._follow_text()
            if offer.action:
                self._picked = offer.action
                self._foresee()

    # Doing it

    def accept(self) -> None:
        """The text stays unless it is done."""
        if not self.entry.text().strip():
            self.dismiss()
            return
        desk, reading = self._desk, self._read()
        if meant := self._action_meant(reading):
            self.dismiss()
            self._actions[meant].trigger()
            return
        try:
            if not reading.command and self._is_among_actions(reading):
                raise Refusal("Pick an action with ↑ ↓, or type more of its name.")
            if not reading.command:
                raise Refusal(reading.problem)
            changed = desk.run(reading.command)
        except Refusal as refusal:
            self._follow_text()
            mark_refused(self.entry, True)
            pick = " Pick one with ↑ ↓." if reading.choices else ""
            if len(reading.choices) == 1:
                pick = f" ↓ picks “{reading.choices[0][0]}”."
            self.preview.show_text(f"{refusal}{pick}", "bad")
            return
        self.dismiss()
        desk.say(desk.outcome(desk.last_action) if changed else "That changes nothing.")

    def dismiss(self) -> None:
        if not self.isHidden():
            had_focus = self.window().focusWidget() is self.entry
            for signal in (self._desk.changed, self._desk.selection_changed):
                signal.disconnect(self._follow_text)
            self.entry.removeEventFilter(self)
            self._card.removeEventFilter(self)
            if had_focus:
                self._card.box.setFocus()
            self.hide()
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if watched is not self.entry:
            if kind in (QEvent.Type.Resize, QEvent.Type.Move):
                self._place()
            return False
        if kind == QEvent.Type.FocusOut and isinstance(event, QFocusEvent):
            self._lose_focus(event.reason())
        if not isinstance(event, QKeyEvent):
            return False
        if kind == QEvent.Type.ShortcutOverride:
            # The window's chords work while nothing is typed; no other key reaches the fight.
            chord = event.modifiers() & _Modifier.ControlModifier
            own = event.key() in _ENTER or event.matches(QKeySequence.StandardKey.Paste)
            menu = event.modifiers() == _Modifier.AltModifier
            event.setAccepted(bool(own or self.entry.text() or not chord) and not menu)
            return True
        return kind == QEvent.Type.KeyPress and self._press(event)

    def _lose_focus(self, reason: Qt.FocusReason) -> None:
        """A click on a row chooses whom the order is for, and must not cost what was typed."""
        focus = self.window().focusWidget()
        if reason == Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.entry.setFocus)
        elif focus is not self.entry and not isinstance(focus, QMenuBar):
            self.dismiss()

    def _press(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Paste):
            text = QGuiApplication.clipboard().text().strip()
            if several := len(text.splitlines()) > 1:
                self.pasted.emit(f"{self.entry.text()}\n{text}".strip())
                self.dismiss()
            return several
        match event.key():
            case _Key.Key_Return | _Key.Key_Enter:
                self.accept()
            case _Key.Key_Escape:
                self.dismiss()
            case _Key.Key_Tab:
                self._take_offer()
            case _Key.Key_Down:
                self._step(1)
            case _Key.Key_Up | _Key.Key_Backtab:
                self._step(-1)
            case _:
                return False
        return True


class OrderLine(BaseOrderLine):
    _desk: Desk

    def _read(self) -> orders.OrderReading:
        return orders.read_order(self.entry.text(), self._desk.encounter, self._desk.selected)

    def _complete(self) -> list[str]:
        return orders.completions(self.entry.text(), self._desk.encounter, self._desk.selected)

    def _examples(self) -> str:
        if self._desk.selected:
            some = ("close ogre", "throws oil at the orcs", "cuts the rope", "-2d6", "3d6")
        else:
            some = ("finn close ogre", "mab cuts the rope", "goblins morale", "ogre -2d6", "3d6")
        return f"Such as:  {'  ·  '.join(some)}"
