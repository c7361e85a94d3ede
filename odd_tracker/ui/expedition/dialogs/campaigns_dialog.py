"""The referee's campaigns: to begin, open, rename, delete and restore them."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QWidget

from odd_tracker.domain.record import quoted
from odd_tracker.model.campaign import CampaignListing
from odd_tracker.ui.expedition.opening import open_campaign
from odd_tracker.ui.fight.frame import Frame
from odd_tracker.ui.prep.campaign_chooser import NameDialog
from odd_tracker.ui.prep.library_dialog import when
from odd_tracker.ui.prep.tool_dialog import ToolDialog
from odd_tracker.ui.widgets.grid import Card, Cell, Grid, Row

_COLUMNS = {"name": ("Campaign", 0), "standing": ("Standing", 130), "when": ("Changed", 92)}


def ask_for_new(frame: Frame, parent: QWidget) -> NameDialog:
    def begin(name: str) -> None:
        frame.desk.explore(frame.desk.campaigns.new(name))

    dialog = NameDialog(parent, "New campaign", "Begin", "", begin)
    dialog.open()
    return dialog


class CampaignsDialog(ToolDialog):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame, "Campaigns", "Open", 820, 440)
        self._campaigns = self.desk.campaigns
        self.found: list[CampaignListing] = []
        self._deleted: list[Path] = []
        self.grid, self.card = Grid("Campaigns", _COLUMNS), Card("About this campaign")
        self.filter = QComboBox()
        self.filter.setAccessibleName("Show")
        self.filter.addItems(["Kept", "Deleted"])
        middle = QHBoxLayout()
        middle.addWidget(self.grid, 3)
        middle.addWidget(self.card, 2)
        self.body.addLayout(middle, 1)
        self.body.addLayout(self.tools)
        self._begin = self.tool("&New…", self._new, "Ctrl+N")
        self._rename = self.tool("&Rename…", self._ask_name, "F2")
        self._delete = self.tool("&Delete", self._throw_away)
        self._undo = self.tool("&Undo delete", lambda: self._restore(self._deleted[-1]), "Ctrl+Z")
        self.tools.addWidget(self.filter)
        self.tab_through(self.grid, self.filter)
        self.grid.moved.connect(self._show_card)
        self.grid.doubleClicked.connect(self.accept)
        self.filter.currentIndexChanged.connect(self.refresh)
        self.refresh()
        if self.found[1:] and self._is_shown(self.found[0]):
            self.grid.go_to(1, "name")

    @property
    def _in_bin(self) -> bool:
        return self.filter.currentIndex() == 1

    def _is_shown(self, listing: CampaignListing) -> bool:
        settings = self.desk.workspace.settings
        return settings.exploring and listing.id == settings.campaign and not self._in_bin

    @property
    def _listing(self) -> CampaignListing:
        return self.found[self.grid.row]

    def refresh(self) -> None:
        found = self._campaigns.deleted() if self._in_bin else self._campaigns.listings()
        self.found = found
        self.main.setText("Restore" if self._in_bin else "Open" if found else "New…")
        self._begin.setVisible(bool(found) or self._in_bin)  # or else the main button is it
        self._undo.setEnabled(bool(self._deleted))
        self.grid.fill(len(found), lambda row: self._row(found[row]))

    def _row(self, listing: CampaignListing) -> Row:
        return {
            "name": Cell(f"{listing.name}  (open)" if self._is_shown(listing) else listing.name),
            "standing": Cell(_standing(listing), "bad" if listing.problem else ""),
            "when": Cell(when(listing.modified) if listing.modified else "", "muted"),
        }

    def _show_card(self) -> None:
        kept = bool(self.found) and not self._in_bin
        self._rename.setEnabled(kept and not self._listing.problem)
        self._delete.setEnabled(kept)
        self.main.setEnabled(bool(self.found) or not self._in_bin)
        if self.found:
            one = self._listing
            facts = [("Trouble", one.problem), ("Party", "\n".join(one.members))]
            self.card.tell(one.name, _standing(one), facts)
        elif self._in_bin:
            self.card.tell("Nothing is deleted", "What you delete waits here to be restored.")
        else:
            told = "A campaign keeps a party, its clock and its loot from one fight to the next."
            self.card.tell("No campaign yet", told)

    def _go_to(self, path: Path) -> None:
        self.filter.setCurrentIndex(0)
        self.refresh()
        for row, one in enumerate(self.found):
            if one.path == path:
                self.grid.go_to(row, "name")

    def _new(self) -> None:
        ask_for_new(self.frame, self).accepted.connect(self.reject)

    def _ask_name(self) -> None:
        listing = self._listing

        def rename(name: str) -> None:
            self._go_to(self._campaigns.rename(listing.path, name))

        NameDialog(self, "Rename the campaign", "Rename", listing.name, rename).open()

    def _throw_away(self) -> str:
        listing = self._listing
        shown = self._is_shown(listing)
        self._deleted.append(self._campaigns.delete(listing.path))
        if shown:
            self.desk.open(self.desk.encounter)
        return f"{quoted(listing.name)} is now under Deleted, where it can be restored."

    def _restore(self, path: Path) -> str:
        restored = self._campaigns.restore(path)
        self._deleted = [one for one in self._deleted if one != path]
        self._go_to(restored)
        return f"Restored {quoted(self._listing.name)}."

    def accept(self) -> None:
        if self._in_bin:
            self.attempt(lambda: self._restore(self._listing.path) if self.found else None)
        elif self.found:
            super().accept()
        else:
            self._new()

    def submit(self) -> None:
        open_campaign(self.frame, partial(self._campaigns.open, self._listing.path))


def _standing(listing: CampaignListing) -> str:
    if listing.problem:
        return "damaged"
    return f"day {listing.day:,}, {f'turn {listing.turn:,}' if listing.turn else 'at home'}"
