"""The sheet of a member of the party or of a bestiary entry."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from odd_tracker.domain.record import Refusal
from odd_tracker.domain.sheet import Sheet
from odd_tracker.ui.fight.dialogs.combatant_dialog import SheetDialog
from odd_tracker.ui.prep.tool_dialog import ToolDialog

Save = Callable[[Mapping[str, str]], str]  # takes the fields typed over; returns what to say


class StoredSheetDialog(SheetDialog):
    """A sheet with no name is a new one."""

    def __init__(
        self, owner: ToolDialog, title: str, sheet: Sheet, save: Save, without: Collection[str]
    ) -> None:
        super().__init__(owner.desk, owner, title, "Save", sheet, {} if sheet.name else {"hd": ""})
        self._owner, self._save = owner, save
        for key in without:
            self.left.setRowVisible(self.fields[key], False)
        self.form.setRowVisible(self.fields["faction"], False)  # only a fight has factions

    def submit(self) -> None:
        texts = {"name": self.text("name")} | self.changes()
        if not self.sheet.name and texts["name"].strip() and not texts.keys() & {"hd", "class"}:
            raise Refusal("Give it hit dice, or a class and level.", "hd")
        self._owner.say(self._owner.change(partial(self._save, texts)) or "")
        self._owner.refresh()
