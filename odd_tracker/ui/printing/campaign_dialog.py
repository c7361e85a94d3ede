"""The choices for printing a campaign: its log, or the party sheet."""

from PySide6.QtWidgets import QFormLayout, QWidget

from odd_tracker.model.campaign import Campaign
from odd_tracker.model.evening import FightFiles, evening_document
from odd_tracker.model.party_sheet import party_sheet
from odd_tracker.model.workspace import Workspace
from odd_tracker.report.documents.document import Document
from odd_tracker.ui.printing.share_dialog import ShareDialog, choice


class CampaignPrintDialog(ShareDialog):
    def __init__(
        self,
        campaign: Campaign,
        fights: FightFiles,
        workspace: Workspace,
        parent: QWidget | None = None,
        sheet: bool = False,
    ) -> None:
        super().__init__(
            workspace, parent, [("The evening's log", "log"), ("Party sheet", "party")]
        )
        self._campaign, self._fights = campaign, fights
        self.what.setCurrentIndex(1 if sheet else 0)
        self.span = choice([("The latest expedition", "latest"), ("The whole campaign", "all")])
        self.fights = choice([("In brief", "brief"), ("In full, round by round", "full")])
        for box in (self.span, self.fights):
            box.currentIndexChanged.connect(self._changed)
        self._finish()

    def _add_choices(self, form: QFormLayout) -> None:
        form.addRow("Cove&rs", self.span)
        form.addRow("Figh&ts", self.fights)

    def _enable_choices(self) -> None:
        for box in (self.span, self.fights):
            box.setEnabled(self.what.currentData() == "log")

    def document(self) -> Document:
        if self.what.currentData() == "party":
            return party_sheet(self._campaign, self.for_players)
        full, everything = self.fights.currentData() == "full", self.span.currentData() == "all"
        return evening_document(self._campaign, self._fights, self.for_players, full, everything)
