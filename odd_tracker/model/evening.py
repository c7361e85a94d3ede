"""The latest expedition's log as a document, with each fight in brief."""

from itertools import chain, groupby

from odd_tracker.domain.campaign.journal import walk
from odd_tracker.model.campaign import Campaign
from odd_tracker.report.documents.document import Block, Document, Heading, Items
from odd_tracker.report.expedition import log, overview
from odd_tracker.report.expedition.players import public_lines
from odd_tracker.report.players import Screen


def evening_document(campaign: Campaign, players: bool) -> Document:
    first, screen = campaign.since_setting_out(), Screen(campaign.state.party)
    entries = chain.from_iterable(campaign.between(first, campaign.cursor))
    blocks: list[Block] = []
    walked = walk(campaign.state_at(first), entries)
    for heading, under in groupby(walked, key=lambda pair: log.heading(pair[0])):
        told = (public_lines(*pair, screen) if players else log.describe(*pair) for pair in under)
        if lines := tuple(chain.from_iterable(told)):
            blocks += [Heading(heading), Items(lines)]
    return Document(*overview.header(campaign.state), tuple(blocks))
