"""A campaign's party sheet."""

from odd_tracker.model.campaign import Campaign
from odd_tracker.report.documents.document import Document
from odd_tracker.report.expedition.party_sheet import party_document
from odd_tracker.rules.magic.saves import saving_throw


def party_sheet(campaign: Campaign, players: bool = False) -> Document:
    tables = campaign.tables
    return party_document(
        campaign.state, tables, lambda one, save: saving_throw(one, save, tables).need, players
    )
