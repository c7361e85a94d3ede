"""What the referee is asked now. A prompt follows from the state and is never stored."""

from odd_tracker.domain.attack import Attack, MoraleCheck, SavingThrow
from odd_tracker.domain.combatant import Hindrance, Move
from odd_tracker.domain.deed import Attempt, Mind
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.power import Casting, Effect, Threat
from odd_tracker.domain.record import Record
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import How, Outcome, Step


class AskStart(Record, frozen=True):
    """The prep. The default begins round 1; "opening" first asks surprise, distance, reaction.

    Typed dice are the first round's initiative.
    """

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
    """The default only logs the roll; "adopt" also takes the stance that it suggests."""

    who: tuple[int, ...] = ()  # none for the foes as a whole, as the sides meet
    modifier: int = 0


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
    faction: str = ""  # that moves, of the foes
    hindered: tuple[tuple[int, Hindrance], ...] = ()  # whose orders cannot be carried out
    may_step_up: tuple[int, ...] = ()  # of the idle, into a gap in the front rank
    through_flames: tuple[int, ...] = ()  # the movers whose orders take them across


class AskAttack(Record, frozen=True):
    attack: Attack
    other_way: Attack | None = None  # a player character's other choice in fantasy combat
    can_parry: bool = False
    attempt: Attempt | None = None  # the deed whose roll this is


class AskPower(Record, frozen=True):
    """A spell goes off, or a monster may breathe. The dice are typed in this order."""

    who: int
    casting: Casting  # with its targets filled in
    dice: tuple[Throw, ...] = ()
    need: int | None = None  # where the first throw decides whether it is used
    friends: tuple[int, ...] = ()  # of the targets, those who are no enemies of the user
    keeps: bool = False  # every aim would catch a friend, so the default keeps the spell


class AskDeed(Record, frozen=True):
    """What comes of a deed. For a free one, any roll or ruling may be made before it is answered.

    A named one asks for its power's dice, or for the two sides of a grapple, where "hit" pins
    the victim and "miss" throws the grapplers off.
    """

    attempt: Attempt
    dice: tuple[Throw, ...] = ()


class AskSaves(Record, frozen=True):
    threat: Threat
    saves: tuple[SavingThrow, ...]


class AskRegeneration(Record, frozen=True):
    gains: tuple[tuple[int, int], ...]  # who, hit points
    rising: tuple[int, ...] = ()  # of those, the slain who get up with it


class AskUpkeep(Record, frozen=True):
    """Effects wound or heal, each with its own dice, and the bleeding lose a hit point."""

    effects: tuple[tuple[int, Effect], ...] = ()
    bleeding: tuple[int, ...] = ()


class AskSubdual(Record, frozen=True):
    """A d100. "hit" subdues it without a roll, and "miss" does not."""

    who: int
    tally: int
    need: int  # at most


class AskChase(Record, frozen=True):
    """One side is in full flight. The default runs another round, and "flee" lets it get away."""

    side: Side
    runners: tuple[int, ...]
    pursuers: tuple[int, ...]  # the nearest first
    gap: float | None  # inches between the nearest; None where no distances are kept
    speeds: tuple[float, float]  # the slowest runner's and the fastest pursuer's
    mind: Mind  # of the nearest pursuer
    rounds_left: int  # before the pursuers give up
    caught: tuple[int, ...] = ()  # the runners who are in melee


class AskBurning(Record, frozen=True):
    """The fight is won. The default burns the slain who would rise; "pass" goes on without."""

    who: tuple[int, ...]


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
    how: How | None = None
    can_go_on: bool = False  # `Resume` would be taken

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
    | AskDeed
    | AskSaves
    | AskUpkeep
    | AskSubdual
    | AskChase
    | AskBurning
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
