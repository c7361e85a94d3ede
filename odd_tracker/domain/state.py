"""The whole of an encounter at one moment."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Literal

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.options import HouseCell, Options
from odd_tracker.domain.power import Threat
from odd_tracker.domain.record import Record
from odd_tracker.domain.sheet import OTHER, SIDES, Sheet, Side
from odd_tracker.domain.values import Inches, Round, Who, WhoOrNobody


class Step(IntEnum):
    PREP = 0
    INITIATIVE = 1
    SPELLS_BEGIN = 2
    FIRST_MOVE = 3
    SECOND_MOVE = 4
    MISSILES = 5
    MELEE = 6
    SECOND_SHOTS = 7
    SPELLS_GO_OFF = 8


# What is under way within a step. Those after "spells" are the round's end.
Stage = Literal[
    "prep",
    "surprise",
    "distance",
    "reaction",
    "initiative",
    "choice",
    "declare",
    "move",
    "volley",
    "breath",
    "blows",
    "spells",
    "regeneration",
    "expiry",
    "morale",
    "arrivals",
]
Way = Literal["guided", "miniatures", "steps"]
Outcome = Literal["party", "foes", "draw", "undecided"]


class Setup(Record, frozen=True):
    title: str = "New encounter"
    notes: str = ""  # the referee's own
    way: Way = "guided"
    typed: tuple[Side, ...] = ("party",)  # the sides whose dice the referee types
    initiative_modifiers: tuple[int, int] = (0, 0)  # party, foes
    distance: Inches = 6  # inches between the front ranks at the start
    daylight: bool = False


class Progress(Record, frozen=True):
    round: Round = 0  # 0 is the prep
    step: Step = Step.PREP
    stage: Stage = "prep"
    initiative: tuple[int, int] | None = None  # the dice: party, foes
    winner: Side | None = None
    first: Side | None = None  # moves in step 3
    surprised: tuple[Side, ...] = ()  # as round 1 begins
    outcome: Outcome | None = None
    called: bool = False  # the outcome is the referee's word, whoever still stands

    @property
    def moving(self) -> Side:
        """The side whose move this step is."""
        first = self.first or "party"
        return first if self.step == Step.FIRST_MOVE else OTHER[first]

    @property
    def caught(self) -> Side | None:
        """The side that loses this round to surprise."""
        return self.surprised[0] if self.round == 1 and len(self.surprised) == 1 else None

    @property
    def round_is_ending(self) -> bool:
        return self.stage in ("regeneration", "expiry", "morale", "arrivals")

    @property
    def under_way(self) -> bool:
        return self.round > 0 and self.outcome is None


class Queued(Record, frozen=True):
    """A place in the volley, the blow order or the spells under way."""

    who: Who
    target: WhoOrNobody = 0


class State(Record, frozen=True):
    options: Options
    setup: Setup = Setup()
    house: tuple[HouseCell, ...] = ()
    combatants: Mapping[int, Combatant] = {}
    removed: Mapping[int, Sheet] = {}  # so that neither an id nor a label is used again
    progress: Progress = Progress()
    queue: tuple[Queued, ...] = ()
    threats: tuple[Threat, ...] = ()

    def in_order(self) -> list[Combatant]:
        """Table order: the party, then the foes, each group together."""
        return sorted(self.combatants.values(), key=table_order)

    def groups(self) -> list[list[Combatant]]:
        """Those added together and still on one side, in table order."""
        groups: dict[tuple[Side, int], list[Combatant]] = {}
        for one in self.in_order():
            groups.setdefault((one.status.side, one.sheet.group), []).append(one)
        return list(groups.values())

    def missing_sides(self) -> tuple[Side, ...]:
        manned = {one.side for one in self.combatants.values()}
        return tuple(side for side in SIDES if side not in manned)

    def sheet(self, who: int) -> Sheet:
        """The sheet of anyone who is or was in the encounter."""
        found = self.combatants.get(who)
        return found.sheet if found else self.removed[who]


def table_order(one: Combatant) -> tuple[bool, int, int]:
    return (one.status.side != "party", one.sheet.group, one.id)


Cue = Queued  # its name in release 1
