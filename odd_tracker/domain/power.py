"""Spells, wands, monsters' powers and the referee's own effects: one shape for them all."""

from typing import Literal

from odd_tracker.domain.dice import Throw
from odd_tracker.domain.record import Record
from odd_tracker.domain.values import Who, WhoOrNobody

ROUNDS_IN_A_TURN = 10

# One who is dozing sleeps a natural sleep: it can be fought, and the first blow wakes it.
Condition = Literal[
    "asleep", "held", "paralyzed", "petrified", "charmed", "pinned", "stunned", "dozing"
]
Save = Literal["poison", "wands", "stone", "breath", "spells"]


class Effect(Record, frozen=True):
    """What a power leaves on a combatant."""

    name: str
    condition: Condition | None = None
    until: int | None = None  # lasts through the end of this round; None until it is lifted
    attack: int = 0
    defence: int = 0  # taken from attacks on the bearer
    saves: int = 0
    morale: int = 0
    each_round: Throw | None = None  # wounds, or heals, at each round's end
    heals: bool = False
    element: str = ""
    first: int = 0  # the first round at whose end it does so
    invisible: bool = False  # until its bearer attacks
    missile_proof: bool = False  # against the plain missiles of normal men
    hampers: bool = False  # its bearer stands, but cannot move, attack or cast

    @property
    def disables(self) -> bool:
        return self.condition not in (None, "charmed", "dozing")


Shape = Literal["burst", "bolt", "breath"]


class Area(Record, frozen=True):
    """A burst has a radius; a bolt runs on from its target, and breath from the breather."""

    shape: Shape
    size: float  # in tens of feet, at either scale


class Power(Record, frozen=True):
    name: str
    # Only a spell is spent from the prepared list, and lost to a wound.
    kind: Literal["spell", "item", "innate"] = "innate"

    # Whom it takes when the referee picks nobody.
    aim: Literal["foes", "friends", "self"] = "self"
    range: float = 0  # inches; 0 where none is known
    targets: int = 1
    most: int = 0  # targets at most; 0 for no limit
    table: Literal["sleep", "turning"] | None = None  # settles how many are affected
    only: Literal["persons", "undead", "unengaged"] | None = None
    spares: str = ""  # a trait

    amount: Throw | None = None  # damage, or healing
    scale: Literal["level", "hit points"] | None = None  # amount for each level, or the user's hp
    heals: bool = False
    element: str = ""
    slays: bool = False
    drain: int = 0  # levels

    save: Save | None = None
    save_modifier: int = 0
    lone_save_modifier: int = 0  # in addition, where there is one target only
    save_halves: bool = False  # otherwise a save avoids it all

    effect: Effect | None = None
    rounds: int | None = None  # None: until it is lifted
    rounds_per_level: int = 0
    turns: Throw | None = None  # rolled for how long it lasts, in place of `rounds`
    area: Area | None = None


class Casting(Record, frozen=True):
    """A power and whom it is meant for. With no targets, they are proposed as it goes off."""

    power: Power
    targets: tuple[Who, ...] = ()  # exactly these
    at: tuple[Who, ...] = ()  # aimed at these: an area also takes whoever stands with them


class Threat(Record, frozen=True):
    """A power that has struck, and waits for its targets' saving throws."""

    source: WhoOrNobody  # 0 for the referee's own
    power: Power
    targets: tuple[Who, ...]
    amount: int = 0
    save_modifier: int = 0
    until: int | None = None
