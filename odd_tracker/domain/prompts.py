"""What the referee is asked now. A prompt follows from the state and is never stored."""

from odd_tracker.domain.attack import Attack, MoraleCheck, SavingThrow
from odd_tracker.domain.combatant import Move
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.power import Casting, Effect, Threat
from odd_tracker.domain.record import Record
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import Outcome, Step


class AskStart(Record, frozen=True):
    """The prep. The default begins round 1; "opening" first asks surprise, distance, reaction."""

    missing: tuple[Side, ...] = ()  # the sides that have nobody yet


class AskSurprise(Record, frozen=True):
    """A d6 for the party, then one for the foes."""

    on: tuple[int, int] = (2, 2)  # the highest roll that surprises each

    @property
    def chances(self) -> tuple[float, float]:
        return (self.on[0] / 6, self.on[1] / 6)


class AskDistance(Record, frozen=True):
    dice: Throw  # in inches


class AskReaction(Record, frozen=True):
    pass


class AskInitiative(Record, frozen=True):
    """A d6 for the party, then one for the foes."""

    tied: bool = False
    chance: float = 0.5  # the party's


class AskChoice(Record, frozen=True):
    side: Side


class AskSpells(Record, frozen=True):
    castings: tuple[tuple[int, Casting], ...]  # what the default begins
    casters: tuple[int, ...]  # the others who could


class AskMoves(Record, frozen=True):
    side: Side
    moves: tuple[Move, ...]
    idle: tuple[int, ...]  # free to move, and waiting for an order


class AskAttack(Record, frozen=True):
    attack: Attack
    other_way: Attack | None = None  # a player character's other choice in fantasy combat
    can_parry: bool = False


class AskPower(Record, frozen=True):
    """A spell goes off, or a monster may breathe. The dice are typed in this order."""

    who: int
    casting: Casting  # with its targets filled in
    dice: tuple[Throw, ...] = ()
    need: int | None = None  # where the first throw decides whether it is used


class AskSaves(Record, frozen=True):
    threat: Threat
    saves: tuple[SavingThrow, ...]


class AskRegeneration(Record, frozen=True):
    gains: tuple[tuple[int, int], ...]  # who, hit points


class AskExpiry(Record, frozen=True):
    effects: tuple[tuple[int, Effect], ...]


class AskMorale(Record, frozen=True):
    check: MoraleCheck


class AskArrivals(Record, frozen=True):
    who: tuple[int, ...]


class AskStep(Record, frozen=True):
    """Where only the steps are kept: a reminder, with Next and Back."""

    step: Step


class Losses(Record, frozen=True):
    """Who was lost on both sides, and what the foes were worth."""

    slain: tuple[int, ...] = ()
    down: tuple[int, ...] = ()
    fled: tuple[int, ...] = ()
    captured: tuple[int, ...] = ()
    helpless: tuple[int, ...] = ()
    experience: int = 0  # for the foes overcome, without those who fled
    fled_experience: int = 0
    sharers: tuple[int, ...] = ()  # the living player characters


class FightOver(Record, frozen=True):
    outcome: Outcome
    reckoned: Losses  # read it as `losses`; the argument keeps its name from release 1
    awarded: bool = False

    @property
    def losses(self) -> Losses:
        return self.reckoned


Prompt = (
    AskStart
    | AskSurprise
    | AskDistance
    | AskReaction
    | AskInitiative
    | AskChoice
    | AskSpells
    | AskMoves
    | AskAttack
    | AskPower
    | AskSaves
    | AskRegeneration
    | AskExpiry
    | AskMorale
    | AskArrivals
    | AskStep
    | FightOver
)


class Outlook(Record, frozen=True):
    """What the rest of this round holds, for the phase stepper and the table's notes."""

    blows: int = 0  # still to be struck
    shooters: tuple[int, ...] = ()  # who may still shoot in step 5
    second_shooters: tuple[int, ...] = ()
    morale_due: tuple[MoraleCheck, ...] = ()
    strikers: tuple[int, ...] = ()  # whose those blows are


Reckoned = Losses  # its name in release 1
