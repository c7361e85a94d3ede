"""How often wandering monsters are checked for, on what they come, and from which table."""

from PySide6.QtWidgets import QWidget

from odd_tracker.domain import limits
from odd_tracker.domain.campaign.commands import ChangeWatch
from odd_tracker.domain.campaign.state import Watch
from odd_tracker.ui.expedition.desk import CampaignDesk
from odd_tracker.ui.widgets.form import FormDialog

_COMES_ON = {6: "6", 5: "5 or 6", 4: "4 to 6", 3: "3 to 6", 2: "2 to 6", 1: "any roll"}


class WatchDialog(FormDialog):
    def __init__(self, desk: CampaignDesk, parent: QWidget) -> None:
        super().__init__(parent, "Dungeon level and wandering check")
        self._desk, watch = desk, desk.campaign.state.watch
        self.text_field("level", "Dungeon level", str(watch.level)).selectAll()
        self.text_field("every", "Turns between checks", str(watch.every or ""), "no checks")
        self._on = self.choice("on", "Monsters come on", _COMES_ON, watch.on)
        self._typed = self.tick("typed", "Stop and ask me for the die", watch.typed)

    def submit(self) -> None:
        level = self.number("level", 1, limits.LEVEL)
        every = self.number("every", 0, limits.TURNS, blank=0)
        self._desk.tell(ChangeWatch(Watch(every, self._on(), level, self._typed.isChecked())))
