"""Printing and posting a campaign."""

from typing import TYPE_CHECKING

from odd_tracker.ui.expedition.page import Page
from odd_tracker.ui.fight.handlers.posting import copy_post

if TYPE_CHECKING:
    from odd_tracker.model.evening import FightFiles


def print_out(page: Page, sheet: bool = False) -> None:
    from odd_tracker.ui.printing.campaign_dialog import CampaignPrintDialog

    desk = page.desk
    sheet = sheet or not desk.campaign.state.clock.expedition
    dialog = CampaignPrintDialog(desk.campaign, _fights(page), desk.workspace, page.frame, sheet)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def copy_for_forum(page: Page) -> None:
    from odd_tracker.model.evening import evening_document

    post = evening_document(page.desk.campaign, _fights(page), players=True)
    copy_post(page.desk, post, "the evening's log", page.commands["copy_round"].data())


def _fights(page: Page) -> "FightFiles":
    from odd_tracker.model.evening import FightFiles

    return FightFiles(page.desk.workspace, shown=[page.frame.desk.encounter])
