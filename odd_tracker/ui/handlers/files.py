"""Opening, saving and printing, and what to do when a file fails."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from odd_tracker.domain.record import Refusal
from odd_tracker.model.encounter import Encounter
from odd_tracker.model.workspace import CannotOpen, Workspace
from odd_tracker.storage.documents import is_document
from odd_tracker.storage.files import legal_name
from odd_tracker.ui.frame import Frame
from odd_tracker.ui.handlers.mustering import muster

_ENCOUNTERS = "Encounters (*.json)"


def may_leave(frame: Frame) -> bool:
    """False if the fight is not saved, and the referee would rather stay with it."""
    encounter = frame.desk.encounter
    if encounter.flush().kind == "failed":
        encounter.retry_save()
    while (status := encounter.flush()).unsaved:
        from PySide6.QtWidgets import QMessageBox

        box = QMessageBox(QMessageBox.Icon.Warning, "Not saved", "", parent=frame)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"This fight is not saved.\n\n{status.message}")
        save = box.addButton("Save As…", QMessageBox.ButtonRole.AcceptRole)
        lose = box.addButton("Leave without saving", QMessageBox.ButtonRole.DestructiveRole)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.setDefaultButton(save)
        box.exec()
        if box.clickedButton() is not save:
            return box.clickedButton() is lose
        frame.attempt(partial(save_as, frame))
    return True


def switch(frame: Frame, get: Callable[[], Encounter | None]) -> None:
    """Leaves the open encounter for another. A damaged file's backup is offered."""
    if not may_leave(frame):
        return
    try:
        if encounter := get():
            frame.desk.open(encounter)
            muster(frame)
    except CannotOpen as fault:
        backup, workspace = fault.backup, frame.desk.workspace
        offers = []
        if backup:
            recover = partial(switch, frame, partial(workspace.open_backup, backup))
            offers.append(("Open the last good backup", recover))
        frame.warn(str(fault), offers)


def new(frame: Frame) -> None:
    switch(frame, frame.desk.workspace.new_encounter)


def open_example(frame: Frame, name: str) -> None:
    switch(frame, partial(frame.desk.workspace.open_example, name))


def open_path(frame: Frame, path: Path) -> None:
    """A saved encounter opens; a roster is read into a new one."""
    if is_document(path):
        switch(frame, partial(frame.desk.workspace.open, path))
    elif may_leave(frame):
        from odd_tracker.ui.handlers import prep

        prep.open_roster(frame, path)


def ask_path(
    parent: QWidget, workspace: Workspace, title: str, kinds: str, name: str = ""
) -> Path | None:
    """Asks for a file to read or, given a name to propose, for one to write."""
    from PySide6.QtWidgets import QFileDialog

    folder = Path(workspace.settings.folder or Path.home())
    if name:
        chosen, _ = QFileDialog.getSaveFileName(parent, title, str(folder / name), kinds)
    else:
        chosen, _ = QFileDialog.getOpenFileName(parent, title, str(folder), kinds)
    if not chosen:
        return None
    path = Path(chosen)
    workspace.change_settings(folder=str(path.parent))
    # Adding the suffix must not overwrite a file that the dialog never asked about.
    suffixed = path.with_name(path.name + Path(name).suffix)
    return path if path.suffix or suffixed.exists() else suffixed


def open_file(frame: Frame) -> None:
    kinds = "Encounters and rosters (*.json *.csv *.tsv *.txt);;All files (*)"
    if path := ask_path(frame, frame.desk.workspace, "Open", kinds):
        open_path(frame, path)


def save_as(frame: Frame) -> None:
    encounter = frame.desk.encounter
    name = f"{legal_name(encounter.state.setup.title)}.json"
    if path := ask_path(frame, frame.desk.workspace, "Save As", _ENCOUNTERS, name):
        encounter.save_as(path)
        frame.desk.say(f"Saved as {path.name}. Every action is saved there from now on.")


def save(frame: Frame) -> None:
    encounter = frame.desk.encounter
    encounter.retry_save()
    if (status := encounter.flush()).unsaved:
        raise Refusal(status.message)
    frame.desk.say("Saved. Every action is saved as you make it.")


def show_save_trouble(frame: Frame) -> None:
    encounter = frame.desk.encounter
    status = encounter.save_status
    if not status.unsaved:
        if status.kind == "saved":
            frame.unsaved.hide()
        return
    offers: list[tuple[str, Callable[[], object]]] = [("Try again", encounter.retry_save)]
    if status.kind == "conflict":
        offers = [("Keep mine as a copy", encounter.save_copy), ("Load theirs", encounter.reload)]
    offers.append(("Save As…", partial(save_as, frame)))
    frame.unsaved.tell(
        status.message, [(text, partial(frame.attempt, then)) for text, then in offers]
    )


def print_out(frame: Frame, sheet: bool = False) -> None:
    from odd_tracker.ui.dialogs.print_dialog import PrintDialog

    desk = frame.desk
    dialog = PrintDialog(
        desk.encounter, desk.workspace, frame, sheet or not desk.state.progress.round
    )
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
