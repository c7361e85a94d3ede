"""Everything that a referee can do. Commands are never stored; their entries are."""

from collections.abc import Mapping
from typing import Literal

from odd_tracker.domain.combatant import Aim, Fate, Order
from odd_tracker.domain.deed import Deed, Mind, Trial
from odd_tracker.domain.dice import Throw
from odd_tracker.domain.faction import Stance
from odd_tracker.domain.facts import Harm
from odd_tracker.domain.journal import Entry
from odd_tracker.domain.options import HouseCell, Options
from odd_tracker.domain.power import Casting, Power
from odd_tracker.domain.record import Record
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import Arm
from odd_tracker.domain.state import Setup
from odd_tracker.domain.visit import Visit

# At a morale check, "run" breaks the group, and has it run along the line.
Choice = Literal[
    "pass", "first", "wait", "opening", "hit", "miss", "flee", "surrender", "run", "adopt"
]


class Answer(Record, frozen=True):
    """Answers the prompt. With nothing given it takes the default, and rolls."""

    dice: tuple[int, ...] = ()  # typed, in the order of the prompt's throws; the rest are rolled
    choice: Choice | None = None  # with "hit", the one number in `dice` is the damage itself
    who: int = 0  # takes this one's blow or shot now, if nobody must come before it


class Finish(Record, frozen=True):
    """Answers prompts with their defaults. A run is one side's attacks in a row."""

    scope: Literal["run", "step", "round"]
    who: int = 0


class PlayOn(Record, frozen=True):
    """Fights on by standing orders with nobody attending, player characters included."""

    rounds: int | None = None  # None: to the end


class Skip(Record, frozen=True):
    """Leaves the rest of this step undone."""


class Back(Record, frozen=True):
    """Returns to the step before, where only the steps are kept."""


class EndFight(Record, frozen=True):
    pass


class Resume(Record, frozen=True):
    pass


class Add(Record, frozen=True):
    recruits: tuple[Recruit, ...]


class Muster(Record, frozen=True):
    """Gives a combatant a recruit's sheet, wounds and spent spells. Its place and orders stay."""

    who: int
    recruit: Recruit


class HoldInReserve(Record, frozen=True):
    who: tuple[int, ...]
    arrives: int  # a round; 0 waits for the referee's word


class Copy(Record, frozen=True):
    who: tuple[int, ...]


class Dismiss(Record, frozen=True):
    who: tuple[int, ...]


class Edit(Record, frozen=True):
    who: tuple[int, ...]
    fields: Mapping[str, str]  # keys of `fields.FIELDS`, and the text typed for each


class Wound(Record, frozen=True):
    who: tuple[int, ...]
    amount: int  # below zero it heals


class RollWound(Record, frozen=True):
    """One roll wounds, or heals, them all."""

    who: tuple[int, ...]
    dice: Throw
    heals: bool = False


class RollDice(Record, frozen=True):
    """A free roll. While a deed's card is up it is the doer's, and is as public as the deed."""

    trial: Trial
    who: tuple[int, ...] = ()
    public: bool = False
    typed: int | None = None  # what real dice showed


class Do(Record, frozen=True):
    """Declares a deed, in place of any that they had declared. None only takes that back."""

    who: tuple[int, ...]
    deed: Deed | None
    targets: tuple[int, ...] = ()


class RollAttack(Record, frozen=True):
    """Asks for an attack roll as part of the free deed whose card is up. It deals no damage."""

    target: int
    thrown: bool = False


class SetStance(Record, frozen=True):
    """Those who are not the whole of a faction become a faction of their own."""

    who: tuple[int, ...]
    stance: Stance


class AdoptStance(Record, frozen=True):
    """Takes the stance that the last reaction roll suggested."""


class SetFeud(Record, frozen=True):
    """Makes enemies of two bands of the referee's figures, or ends that."""

    who: tuple[int, ...]
    others: tuple[int, ...]
    enemies: bool = True


class CallCheck(Record, frozen=True):
    """Asks for a morale check of each group among them, or a reaction of each faction."""

    check: Literal["morale", "reaction"]
    who: tuple[int, ...]
    modifier: int = 0


class Evade(Record, frozen=True):
    """Those who are in flight try a ploy, by its name in `Tables.ploys`."""

    ploy: str
    mind: Mind | None = None  # the pursuers', where the referee knows better than their sheet
    typed: int | None = None


class Rout(Record, frozen=True):
    """Those who fled, or who stand, run along the line instead, to be shot at and chased."""

    who: tuple[int, ...]


class SetMark(Record, frozen=True):
    who: tuple[int, ...]
    mark: Literal["above", "prone", "cover", "hidden"]
    value: int


class SetFate(Record, frozen=True):
    """Making a reserve "fighting" calls it in."""

    who: tuple[int, ...]
    fate: Fate


class Place(Record, frozen=True):
    who: tuple[int, ...]
    position: float


class GiveOrder(Record, frozen=True):
    who: tuple[int, ...]
    order: Order | None


class Draw(Record, frozen=True):
    who: tuple[int, ...]
    weapon: Arm


class Cast(Record, frozen=True):
    """Declares a casting for the next step 2, or changes the targets of the one under way."""

    who: int
    casting: Casting | None
    now: bool = False  # begins it at once as a ruling; outside the rounds, it goes off at once


class Afflict(Record, frozen=True):
    """Works a power on the spot, saving throws and all."""

    power: Power
    targets: tuple[int, ...]
    source: int = 0
    dice: tuple[int, ...] = ()  # typed: the power's own rolls, then a saving throw each
    saved: tuple[int, ...] | None = None  # who saved, where the referee says so
    ask: bool = False  # the saving throws get a card of their own, for the players' dice


class Lift(Record, frozen=True):
    who: tuple[int, ...]
    name: str


class TakeAim(Record, frozen=True):
    who: int
    aim: Aim


class Engage(Record, frozen=True):
    """Puts combatants in melee now, the attackers spread over the defenders."""

    attackers: tuple[int, ...]
    defenders: tuple[int, ...]
    rear: bool = False
    flank: bool = False  # the left one


class Part(Record, frozen=True):
    who: tuple[int, ...]


class SwapFirstBlow(Record, frozen=True):
    one: int
    other: int


class Correct(Record, frozen=True):
    """Gives a past attack another target or damage; 0 damage makes it a miss."""

    index: int
    entry: Entry
    standing: Harm | None  # its wound as it stands, after any earlier correction
    target: int
    damage: int


class Award(Record, frozen=True):
    who: tuple[int, ...]
    total: int


class Note(Record, frozen=True):
    text: str
    secret: bool = False


class ChangeSetup(Record, frozen=True):
    setup: Setup


class ChangeRules(Record, frozen=True):
    """The tables passed in with this command are those of its house cells."""

    options: Options
    house: tuple[HouseCell, ...]


class TakeParty(Record, frozen=True):
    """Ties the fight to a campaign, and brings in those of its party who are new or changed."""

    visit: Visit
    earlier: Visit | None = None  # how they came, if not as the fight has kept it
    gone: tuple[str, ...] = ()  # the members who no longer come


class Rehearse(Record, frozen=True):
    """Keeps the fight out of its campaign, or lets it count again."""

    rehearsal: bool = True


class Together(Record, frozen=True):
    """Several commands as one action."""

    commands: tuple["Command", ...]


# These step in from the side, and the stage under way is planned again after each.
Intervention = (
    EndFight
    | Resume
    | Add
    | Muster
    | HoldInReserve
    | Copy
    | Dismiss
    | Edit
    | Wound
    | RollWound
    | RollDice
    | Do
    | RollAttack
    | SetStance
    | AdoptStance
    | SetFeud
    | CallCheck
    | Evade
    | Rout
    | SetMark
    | SetFate
    | Place
    | GiveOrder
    | Draw
    | Cast
    | Afflict
    | Lift
    | TakeAim
    | Engage
    | Part
    | SwapFirstBlow
    | Correct
    | Award
    | Note
    | ChangeSetup
    | ChangeRules
    | TakeParty
    | Rehearse
)
Command = Answer | Finish | PlayOn | Skip | Back | Intervention | Together

Mark = SetMark  # its name in release 1
