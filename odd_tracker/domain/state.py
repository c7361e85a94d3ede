"""The whole of an encounter at one moment."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Literal, get_args

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.deed import Attempt, Call, Flames
from odd_tracker.domain.faction import Faction, Stance
from odd_tracker.domain.options import HouseCell, Options
from odd_tracker.domain.power import Threat
from odd_tracker.domain.record import Record
from odd_tracker.domain.sheet import OTHER, SIDES, Sheet, Side
from odd_tracker.domain.values import Inches, Round, Who, WhoOrNobody
from odd_tracker.domain.visit import Visit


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
    "upkeep",
    "expiry",
    "subdual",
    "morale",
    "chase",
    "arrivals",
]
Way = Literal["guided", "miniatures", "steps"]
Outcome = Literal["party", "foes", "draw", "undecided"]
# How a fight ended, if not by blows. Talk is a win for the party, and after its escape the foes
# hold the field. In a stalemate, which is a draw, nobody can harm anybody.
How = Literal["talk", "escape", "stalemate"]
_ROUND_END = frozenset(get_args(Stage)[get_args(Stage).index("spells") + 1 :])


class Setup(Record, frozen=True):
    title: str = "New encounter"
    notes: str = ""  # the referee's own
    way: Way = "guided"
    typed: tuple[Side, ...] = ("party",)  # the sides whose dice the referee types
    initiative_modifiers: tuple[int, int] = (0, 0)  # party, foes
    distance: Inches = 6  # inches between the front ranks at the start
    daylight: bool = False
    surprise: tuple[int, int] = (2, 2)  # the highest d6 that surprises the party, and the foes
    room: str = ""  # of a dungeon, whose text the notes then are
    distance_known: bool = False  # so the opening does not roll it


class Suggestion(Record, frozen=True):
    """The stance that a reaction roll points to. It lapses at the end of the next round."""

    who: tuple[Who, ...]
    stance: Stance
    round: Round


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
    how: How | None = None
    goes_on: bool = False  # by the referee's word, although no two enemies can fight
    faction: str = ""  # whose move it is, in the foes' step
    chase: Side | None = None  # the side in full flight, which moves first without initiative
    suggestion: Suggestion | None = None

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
        return self.stage in _ROUND_END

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
    factions: tuple[Faction, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    calls: tuple[Call, ...] = ()
    flames: tuple[Flames, ...] = ()
    visit: Visit | None = None  # where its party is a campaign's

    def faction(self, name: str) -> Faction:
        return next((one for one in self.factions if one.name == name), None) or Faction(name)

    def carried_off(self) -> set[int]:
        """The fallen who have left the field on a friend's back."""
        gone = (one.status for one in self.combatants.values() if one.status.fate == "fled")
        return {status.carrying for status in gone if status.carrying}

    def reacting(self) -> list[Combatant]:
        """The foes still on the field whose reaction has been rolled, and not yet adopted."""
        suggestion = self.progress.suggestion
        named = map(self.combatants.get, suggestion.who if suggestion else ())
        return [one for one in named if one and one.present and one.side == "foes"]

    def attempt_of(self, who: int) -> Attempt | None:
        """The deed that it has declared, or is in the middle of."""
        return next((one for one in self.attempts if who in one.who), None)

    def in_order(self) -> list[Combatant]:
        """Table order: the party, then the foes, each group together."""
        return sorted(self.combatants.values(), key=table_order)

    def groups(self) -> list[list[Combatant]]:
        """Those added together and still on one side and in one faction, in table order."""
        groups: dict[tuple[Side, int, str], list[Combatant]] = {}
        for one in self.in_order():
            groups.setdefault((one.side, one.sheet.group, one.sheet.faction), []).append(one)
        return list(groups.values())

    def missing_sides(self) -> tuple[Side, ...]:
        manned = {one.side for one in self.combatants.values()}
        return tuple(side for side in SIDES if side not in manned)

    @property
    def next_id(self) -> int:
        """An id is never given twice, even after its bearer is removed."""
        return max([0, *self.combatants, *self.removed]) + 1

    def sheet(self, who: int) -> Sheet:
        """The sheet of anyone who is or was in the encounter."""
        found = self.combatants.get(who)
        return found.sheet if found else self.removed[who]


def table_order(one: Combatant) -> tuple[bool, int, int]:
    return (one.status.side != "party", one.sheet.group, one.id)


Cue = Queued  # its name in release 1
