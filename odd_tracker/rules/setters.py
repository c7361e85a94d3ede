"""The fields that a rule may set, so that mypy checks their names and values.

A test holds each to the record that it mirrors.
"""

from typing import Literal, TypedDict

from odd_tracker.domain.combatant import Aim, Band, Fate, Hindrance, Move, Order
from odd_tracker.domain.power import Casting, Effect
from odd_tracker.domain.sheet import Arm, Side
from odd_tracker.domain.state import How, Outcome, Stage, Step, Suggestion


class StatusFields(TypedDict, total=False):
    side: Side
    hp: int
    max_hp: int
    position: float
    fate: Fate
    overkill: int
    arrives: int
    hidden: bool
    order: Order | None
    casting: Casting | None
    foe: int
    band: Band
    weapons: tuple[Arm, ...] | None
    missiles: tuple[Arm, ...] | None
    loaded: int
    fought: int
    above: bool
    prone: bool
    cover: int
    effects: tuple[Effect, ...]
    spent: tuple[str, ...]
    morale_checks: int
    experience: int
    lean: int
    hindered: Hindrance | None
    charged: int
    running: int
    carrying: int
    holding: int
    subduing: tuple[int, ...]
    tally: int
    bleeding: bool
    hit: int
    regrown: int
    burned: bool


class DeedsFields(TypedDict, total=False):
    late: bool
    moved: bool
    move: Move | None
    shots: int
    done: int
    blows: int
    extras: tuple[int, ...]
    versus: Literal["men", "fantastic"] | None
    busy: bool
    breathed: bool
    casting: Casting | None
    aim: Aim
    occupied: bool
    behind: int


class AimFields(TypedDict, total=False):
    target: int
    modifier: int
    band: Band | None
    fantastic: bool | None
    parried: bool
    ruled: bool


class ProgressFields(TypedDict, total=False):
    round: int
    step: Step
    stage: Stage
    initiative: tuple[int, int] | None
    winner: Side | None
    first: Side | None
    surprised: tuple[Side, ...]
    outcome: Outcome | None
    called: bool
    how: How | None
    goes_on: bool
    faction: str
    chase: Side | None
    suggestion: Suggestion | None
