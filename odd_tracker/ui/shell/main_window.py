"""The main window: its menus, its first start, dropped files, and closing."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QPoint, Qt
from PySide6.QtGui import (
    QAction,
    QCloseEvent,
    QDragEnterEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
)
from PySide6.QtWidgets import QAbstractButton, QMenu

from odd_tracker.model.workspace import Workspace
from odd_tracker.ui.desk import Desk
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.fight.handlers import encounter, offers, order_line
from odd_tracker.ui.prep import handlers as prep
from odd_tracker.ui.prep import saved_party, switching
from odd_tracker.ui.shell import files
from odd_tracker.ui.shell.actions import EXAMPLES, MENUS, RECENT, Act, Menu, acts, shortcuts
from odd_tracker.ui.widgets import theme
from odd_tracker.ui.widgets.parts import key_text

_LOG_MENU = ("why", "overrule", "go_back", "", "copy_round")


class MainWindow(Frame):
    def __init__(self, workspace: Workspace) -> None:
        theme.apply(workspace.settings.theme, workspace.settings.text_size)
        super().__init__(Desk(workspace, workspace.new_encounter()))
        self.setAcceptDrops(True)
        for menu in MENUS:
            for act in acts(menu):
                self._make_action(act)
            self._make_menu(self.menuBar().addMenu(menu.title), menu)
        table, log = self.table.view, self.log.view
        for panel in (table, self.board):
            panel.menu_wanted.connect(partial(offers.row_menu, self))
        table.side_clicked.connect(lambda side: encounter.toggle_dice(self, side))
        log.menu_wanted.connect(partial(self._pop_up, _LOG_MENU))
        log.why_wanted.connect(self.commands["why"].trigger)
        self.now.box.roll_typed.connect(partial(order_line.give, self))
        self.now.box.recruits_typed.connect(partial(prep.quick_add, self))
        self.desk.shown.connect(partial(saved_party.update_party, self))
        self.desk.followed.connect(partial(saved_party.check_carrying, self))
        for signal in (self.desk.save_changed, self.desk.opened):
            signal.connect(self._show_save, Qt.ConnectionType.QueuedConnection)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.restyle)
        self._restore_layout()

    def start(self, path: Path | None = None) -> None:
        """Returns to the last fight, or opens the file given, or offers the examples."""
        workspace, blank = self.desk.workspace, self.desk.encounter
        if path is None:
            switching.switch(self, workspace.reopen_last)
        else:
            self.attempt(partial(files.open_path, self, path))
        if self.desk.encounter is blank:
            self._welcome()
        if problems := " ".join(workspace.problems()):
            if self.trouble.isHidden():
                self.warn(problems)
            else:  # its offer of a backup must stay
                self.trouble.message.setText(f"{self.trouble.message.text()} {problems}")

    def _welcome(self) -> None:
        from odd_tracker.ui.shell.welcome import Welcome

        def open_example(name: str) -> None:
            self.attempt(partial(files.open_example, self, name))

        self.refresh()
        welcome = Welcome(self.desk.workspace.examples(), open_example, self.commands)
        self.pages.setCurrentIndex(self.pages.addWidget(welcome))
        welcome.setFocus()

    def _show_save(self) -> None:
        self.header.show_save()
        files.show_save_trouble(self)

    def event(self, event: QEvent) -> bool:
        """Space presses the button that has the focus, rather than open the order line."""
        override = event.type() == QEvent.Type.ShortcutOverride
        space = override and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space
        if space and isinstance(self.focusWidget(), QAbstractButton):
            event.accept()
            return True
        return super().event(event)

    # Menus

    def _make_action(self, act: Act) -> None:
        action = self.commands[act.key] = QAction(act.text, self)
        action.setObjectName(act.key)
        action.setShortcuts(shortcuts(act))
        action.setData(key_text(action.shortcut()))
        action.setCheckable(act.checked is not None)
        # macOS would otherwise take "setup" and the like for its own Preferences.
        roles = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}
        action.setMenuRole(roles.get(act.key, QAction.MenuRole.NoRole))
        action.triggered.connect(lambda: self.attempt(partial(act.do, self)))

    def _make_menu(self, made: QMenu, menu: Menu) -> None:
        for item in menu.items:
            if isinstance(item, Menu):
                self._make_menu(made.addMenu(item.title), item)
            elif item:
                made.addAction(self.commands[item.key])
            else:
                made.addSeparator()
        made.aboutToShow.connect(partial(self._bring_up_to_date, made, menu))

    def _bring_up_to_date(self, made: QMenu, menu: Menu) -> None:
        for act in acts(menu):
            if act.checked:
                self.commands[act.key].setChecked(act.checked(self.desk))
        workspace = self.desk.workspace
        if menu is RECENT:
            deeds = [(p.stem, partial(files.open_path, self, p)) for p in workspace.recent_files()]
        elif menu is EXAMPLES:
            deeds = [
                (e.title, partial(files.open_example, self, e.name)) for e in workspace.examples()
            ]
        else:
            return
        made.clear()
        for number, (text, deed) in enumerate(deeds, 1):
            action = made.addAction(f"&{number % 10}  {text.replace('&', '&&')}")
            action.triggered.connect(lambda _checked=False, deed=deed: self.attempt(deed))
        if not deeds:
            made.addAction("Nothing yet").setEnabled(False)

    def _pop_up(self, keys: tuple[str, ...], point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for key in keys:
            if key:
                menu.addAction(self.commands[key])
            else:
                menu.addSeparator()
        menu.popup(point)

    # Dropped files

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        self.attempt(partial(files.drop_files, self, paths))

    # Its place on the screen

    def _restore_layout(self) -> None:
        def saved(key: str) -> QByteArray:
            return QByteArray.fromBase64(self.desk.workspace.settings.layout.get(key, "").encode())

        if not self.restoreGeometry(saved("window")):
            room = self.screen().availableGeometry()
            self.resize(1366, 768)
            if room.width() <= 1366 and QGuiApplication.platformName() != "offscreen":
                self.resize(room.size())
                self.setWindowState(Qt.WindowState.WindowMaximized)
        self.splitter.restoreState(saved("splitter"))
        if (height := self.desk.workspace.settings.layout.get("board", "")).isdecimal():
            self.board_splitter.chosen = int(height[:5])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not switching.may_leave(self):
            event.ignore()
            return
        layout = {"window": self.saveGeometry(), "splitter": self.splitter.saveState()}
        texts = {key: bytes(value.toBase64().data()).decode() for key, value in layout.items()}
        if self.board_splitter.chosen is not None:
            texts["board"] = str(self.board_splitter.chosen)
        self.desk.workspace.remember_layout(texts)
        for window in self.side_windows.values():
            window.close()
        self.desk.encounter.close()
        if self.desk.has_used_campaigns:
            self.desk.campaigns.close()
        event.accept()
