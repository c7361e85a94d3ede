"""Version 1's saved party, and what each fight had carried on to it. It is only read."""

from collections.abc import Mapping
from typing import Literal

from odd_tracker.domain.record import Record
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Sheet

Lost = Literal["slain", "petrified", "captured"]


class Member(Record, frozen=True):
    sheet: Sheet  # with its id in `member`, and its full hit points in `hp`
    behind: float = 0
    wounds: int = 0
    spent: tuple[str, ...] = ()
    experience: int = 0
    lost: Lost | None = None  # such a member joins no fight until it is brought back
    rests: int = 0

    @property
    def id(self) -> str:
        return self.sheet.member

    @property
    def hp(self) -> int:
        return max((self.sheet.hp or 1) - self.wounds, 0)

    @property
    def recruit(self) -> Recruit:
        return Recruit(self.sheet, behind=self.behind, wounds=self.wounds, spent=self.spent)


class Ending(Record, frozen=True):
    """How a fight left a member."""

    wounds: int = 0
    spent: tuple[str, ...] = ()
    lost: Lost | None = None
    experience: int = 0
    drained: int = 0  # levels, or hit dice
    drained_hp: int = 0
    items: Mapping[str, int] = {}  # how many more of each it has; below 0 for those used


class Carried(Record, frozen=True):
    before: Ending  # the ending that would have changed nothing
    ending: Ending
    rests: int = 0  # the member's, at the time
    lacked: Mapping[str, int] = {}  # items used in the fight that the saved member did not have


class Party(Record, frozen=True):
    members: tuple[Member, ...] = ()
    left: tuple[str, ...] = ()  # the ids of former members
    applied: Mapping[str, Mapping[str, Carried]] = {}  # by encounter id, then member id

    def member(self, member_id: str) -> Member | None:
        return next((one for one in self.members if one.id == member_id), None)
