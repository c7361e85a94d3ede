"""Asks for a file, starting in the folder that was last used."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from odd_tracker.model.workspace import Workspace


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
