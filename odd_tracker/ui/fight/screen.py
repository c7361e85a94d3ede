"""What the fight's screen and the expedition's have alike, so that one handler serves both."""

from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from odd_tracker.ui.desk import BaseDesk
from odd_tracker.ui.fight.panels.log_panel import LogPanel
from odd_tracker.ui.fight.panels.now_card import NowCard

if TYPE_CHECKING:
    from odd_tracker.ui.widgets.picker import Picker


class Screen(Protocol):
    now: NowCard
    log: LogPanel

    @property
    def desk(self) -> BaseDesk: ...

    @property
    def picker(self) -> "Picker": ...

    def window(self) -> QWidget: ...


def make_picker(screen: Screen) -> "Picker":
    from odd_tracker.ui.widgets.picker import Picker

    picker = Picker(screen.window())
    picker.closed.connect(screen.now.box.setFocus)
    screen.desk.changed.connect(picker.dismiss)  # its choices were for things as they stood
    return picker


def connect_keys(screen: Screen, table: QWidget) -> None:
    box, log = screen.now.box, screen.log.view
    box.table_key.connect(table.keyPressEvent)
    log.typed.connect(partial(type_in_box, screen))
    for widget, following in pairwise([box, *screen.now.buttons, table, log]):
        QWidget.setTabOrder(widget, following)


def type_in_box(screen: Screen, event: QKeyEvent) -> None:
    """Wherever the focus is, what is typed goes into the dice box."""
    in_log = screen.window().focusWidget() is screen.log.view
    screen.now.box.setFocus()
    if not (in_log and event.key() == Qt.Key.Key_Escape):
        QCoreApplication.sendEvent(screen.now.box, event)


def return_focus(screen: Screen) -> None:
    if screen.window().focusWidget() in (None, screen.log.view, *screen.now.buttons):
        screen.now.box.setFocus()
