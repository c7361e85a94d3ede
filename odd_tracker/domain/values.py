"""Numbers and names with a meaning. To mypy and to callers they are plain ints, floats and text.

A stored field of one of these types is checked as a file is opened and as an action is added.
"""

from enum import Enum, auto
from typing import Annotated, Literal, NamedTuple

from odd_tracker.domain import limits


class Id(Enum):
    SOMEBODY = auto()
    SOMEBODY_OR_NOBODY = auto()


class Within(NamedTuple):
    low: int
    high: int


class InTable(NamedTuple):
    """Marks a name, or records that each have a name, as a key of that part of `Tables`."""

    table: Literal["weapons", "missiles", "troops", "fantasy"]
    what: str


# The id of one who is, or was, in the encounter.
Who = Annotated[int, Id.SOMEBODY]
WhoOrNobody = Annotated[int, Id.SOMEBODY_OR_NOBODY]  # 0 is nobody

_LARGE = 1_000_000
Round = Annotated[int, Within(0, _LARGE)]
Level = Annotated[int, Within(0, limits.LEVEL)]
HitPoints = Annotated[int, Within(-_LARGE, _LARGE)]
FullHitPoints = Annotated[int, Within(1, _LARGE)]
Position = Annotated[float, Within(-_LARGE, _LARGE)]
Inches = Annotated[float, Within(0, _LARGE)]

TroopType = Annotated[str, InTable("troops", "troop type")]
FantasyColumn = Annotated[str, InTable("fantasy", "fantasy column")]
