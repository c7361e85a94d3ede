"""Prep: quick add, imports, the bestiary, the party and the library."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication

from odd_tracker.domain.commands import Command
from odd_tracker.domain.fields import fitted_title
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.state import Setup
from odd_tracker.model.encounter import Encounter
from odd_tracker.storage.documents import is_document
from odd_tracker.storage.files import legal_name
from odd_tracker.ui.frame import Frame
from odd_tracker.ui.handlers import files

_ROSTERS = "Rosters (*.csv *.tsv *.txt *.md *.json *.db);;All files (*)"


def quick_add(frame: Frame) -> None:
    from odd_tracker.ui.dialogs.quick_add import QuickAdd

    if frame.pages.currentWidget() is not frame.fight_page:
        frame.desk.open(frame.desk.encounter)
    QuickAdd(frame)


def paste(frame: Frame) -> None:
    from odd_tracker.ui.dialogs.preview_dialog import PasteDialog

    clipboard = QGuiApplication.clipboard()
    urls = data.urls() if (data := clipboard.mimeData()) else []
    if paths := [Path(url.toLocalFile()) for url in urls if url.isLocalFile()]:
        drop_files(frame, paths)
    else:
        PasteDialog(frame, clipboard.text()).open()


def import_file(frame: Frame) -> None:
    if path := files.ask_path(frame, frame.desk.workspace, "Import a roster", _ROSTERS):
        drop_files(frame, [path])


def drop_files(frame: Frame, paths: list[Path]) -> None:
    """A saved encounter opens; rosters are read into the open one."""
    from odd_tracker.ui.dialogs.preview_dialog import ImportDialog

    saved = [path for path in paths if is_document(path)]
    if saved[1:]:
        raise Refusal(f"One encounter is open at a time, and these files hold {len(saved)}.")
    if saved:
        files.open_path(frame, saved[0])
    if rosters := [path for path in paths if path not in saved]:
        ImportDialog(frame, rosters).open()


def open_roster(frame: Frame, path: Path) -> None:
    """Starts a new encounter from it: at once, if nothing had to be guessed or left out."""
    from odd_tracker.ui.dialogs.preview_dialog import ImportDialog

    dialog = ImportDialog(frame, [path], legal_name(path.stem))
    if dialog.is_certain:
        dialog.accept()
    if not dialog.result():
        QTimer.singleShot(0, dialog, dialog.open)  # at the start, the window is not shown yet


def begin(frame: Frame, title: str, command: Command) -> None:
    """Changes to a new encounter with that command carried out, unless it is refused."""

    def made() -> Encounter:
        encounter = frame.desk.workspace.new_encounter(Setup(fitted_title(title)))
        encounter.run(command)
        return encounter

    files.switch(frame, made)


def export_roster(frame: Frame) -> None:
    from odd_tracker.model import importing

    state = frame.desk.state
    if not (recruits := importing.roster_of(state)):
        raise Refusal("There is nobody to export.")
    name = f"{legal_name(state.setup.title)}.csv"
    if path := files.ask_path(
        frame, frame.desk.workspace, "Export the roster", "CSV (*.csv)", name
    ):
        importing.export_roster(path, recruits)
        count = sum(one.count for one in recruits)
        frame.desk.say(f"Exported to {path.name}: the {count:,} who can still fight.")


def bestiary(frame: Frame) -> None:
    from odd_tracker.ui.dialogs.bestiary_dialog import BestiaryDialog

    BestiaryDialog(frame).open()


def party(frame: Frame) -> None:
    from odd_tracker.ui.dialogs.party_dialog import PartyDialog

    PartyDialog(frame).open()


def wandering(frame: Frame) -> None:
    from odd_tracker.ui.dialogs.wandering_dialog import WanderingDialog

    WanderingDialog(frame).open()


def library(frame: Frame) -> None:
    from odd_tracker.ui.dialogs.library_dialog import LibraryDialog

    LibraryDialog(frame).open()
