"""What the expedition's panels share: the open campaign, the selection, and the gate."""

from odd_tracker.domain.campaign.commands import CampaignCommand
from odd_tracker.domain.campaign.journal import CampaignAction
from odd_tracker.domain.campaign.prompts import CampaignPrompt
from odd_tracker.domain.commands import Command
from odd_tracker.domain.state import State
from odd_tracker.domain.tables import Tables
from odd_tracker.model.campaign import Campaign
from odd_tracker.model.expedition_orders import between_fights
from odd_tracker.model.workspace import Workspace
from odd_tracker.report.cards.card import Card
from odd_tracker.report.expedition import log, prompts
from odd_tracker.ui.desk import BaseDesk, GoTo


class CampaignDesk(BaseDesk):
    def __init__(self, workspace: Workspace, campaign: Campaign) -> None:
        super().__init__(workspace)
        self.campaign = campaign
        self._followed = [campaign]
        self._follow(campaign)

    def open(self, campaign: Campaign) -> None:
        if campaign not in self._followed:
            self._followed.append(campaign)
            self._follow(campaign)
        self.campaign, self.selected = campaign, ()
        self.opened.emit()
        self.changed.emit()

    @property
    def journal(self) -> Campaign:
        return self.campaign

    @property
    def state(self) -> State:
        return self.campaign.state.party

    @property
    def tables(self) -> Tables:
        return self.campaign.tables

    @property
    def prompt(self) -> CampaignPrompt:
        return self.campaign.prompt()

    def card(self) -> Card:
        return prompts.card(self.prompt, self.campaign.state, self.tables)

    def label(self, action: CampaignAction) -> str:
        return log.label(action, self.campaign.state)

    def outcome(self, action: CampaignAction) -> str:
        return log.outcome(action, self.campaign.state)

    def run(self, change: CampaignCommand | Command | GoTo) -> bool:
        """A fight's command is taken too, where it means anything here."""
        own = change if isinstance(change, GoTo) else between_fights(change)
        return self._change(self.campaign, own)

    def tell(self, command: CampaignCommand) -> None:
        """Runs it, and says on the card what came of it."""
        self.say(self.outcome(self.last_action) if self.run(command) else "That changes nothing.")
