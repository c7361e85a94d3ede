"""A campaign's entries, and the one way in which they change its state."""

from collections.abc import Iterable, Iterator

from odd_tracker.domain.campaign.changes import CampaignChange
from odd_tracker.domain.campaign.facts import CampaignFact
from odd_tracker.domain.campaign.state import CampaignState, Count
from odd_tracker.domain.changes import Change, Draft
from odd_tracker.domain.facts import Fact
from odd_tracker.domain.record import Record, replace


class CampaignEntry(Record, frozen=True):
    day: Count
    turn: Count  # in which it happened; 0 at home
    fact: CampaignFact | Fact | None = None
    party: tuple[Change, ...] = ()
    changes: tuple[CampaignChange, ...] = ()


CampaignAction = tuple[CampaignEntry, ...]


def apply(state: CampaignState, *entries: CampaignEntry) -> CampaignState:
    draft = Draft(state.party)
    for entry in entries:
        for own in entry.party:
            own.make(draft)
        for change in entry.changes:
            state = change.made(state)
    return replace(state, party=draft.state)


def walk(
    state: CampaignState, entries: Iterable[CampaignEntry]
) -> Iterator[tuple[CampaignEntry, CampaignState]]:
    """Each entry with the state after it."""
    for entry in entries:
        state = apply(state, entry)
        yield entry, state
