"""The party's file."""

from odd_tracker.domain.party import Party
from odd_tracker.domain.record import Refusal
from odd_tracker.storage import folders
from odd_tracker.storage.documents import Kind, Store


def _check(party: Party) -> None:
    ids = {member.sheet.member for member in party.members}
    if "" in ids or len(ids) < len(party.members):
        raise Refusal("each member needs an id of its own")
    if any((member.sheet.hp or 0) < 1 or member.wounds < 0 for member in party.members):
        raise Refusal("each member needs hit points, and wounds that are not below 0")


PARTY = Kind("party", Party, check=_check)


def party_store() -> Store[Party]:
    return Store(PARTY, folders.data() / "party.json", Party())
