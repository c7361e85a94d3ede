"""The sheet of a member of the party or of a bestiary entry."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Sheet
from odd_tracker.ui.dialogs.combatant_dialog import SheetDialog
from odd_tracker.ui.dialogs.workbench import StoreBench

Save = Callable[[Mapping[str, str]], str]  # takes the fields typed over; returns what to say


class StoredSheetDialog(SheetDialog):
    """A sheet with no name is a new one."""

    def __init__(
        self, bench: StoreBench, title: str, sheet: Sheet, save: Save, without: Collection[str]
    ) -> None:
        super().__init__(bench.desk, bench, title, "Save", sheet, {} if sheet.name else {"hd": ""})
        self._bench, self._save = bench, save
        for key in without:
            self.left.setRowVisible(self.fields[key], False)

    def submit(self) -> None:
        texts = {"name": self.text("name")} | self.changes()
        if not self.sheet.name and texts["name"].strip() and not texts.keys() & {"hd", "class"}:
            raise Refusal("Give it hit dice, or a class and level.", "hd")
        self._bench.say(self._bench.change(partial(self._save, texts)) or "")
        self._bench.refresh()
