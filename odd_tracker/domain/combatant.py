"""A combatant in a fight: its sheet, its changing status, this round's deeds and its melees."""

from typing import Literal

from odd_tracker.domain.power import Casting, Effect
from odd_tracker.domain.record import Record
from odd_tracker.domain.sheet import FISTS, Arm, Missiles, Sheet, Side, Weapons
from odd_tracker.domain.values import FullHitPoints, HitPoints, Position, Round, Who, WhoOrNobody

Fate = Literal["fighting", "reserve", "slain", "down", "fled", "captured"]
Band = Literal["close", "medium", "long"]
BANDS: tuple[Band, ...] = ("close", "medium", "long")
OrderKind = Literal["hold", "close", "move", "split-move", "shoot", "withdraw", "stand-by", "flee"]
# Why an order cannot be carried out.
Hindrance = Literal[
    "hemmed in",  # enemies stand both ways
    "blocked",  # an enemy stands in the way
    "screened",  # a nearer enemy stands before the foe named
    "no room",  # the frontage is full
    "beset",  # nobody more can reach the foe named
    "has shot",  # a pass-through shot gave up its move
    "in melee",  # so it cannot shoot, or close on another
    "target in melee",
    "out of range",
    "held fast",  # grappled, or unable to move at all
]


class Order(Record, frozen=True):
    kind: OrderKind
    targets: tuple[Who, ...] = ()  # to close on or shoot at; none leaves it to standing orders
    to: float | None = None  # where a move, split-move or withdrawal ends
    missile: str = ""  # what to shoot with, if not the first; with a move, it shoots after it

    @property
    def throws_first(self) -> bool:
        """One who is to close stays for a round, to throw that missile."""
        return self.kind == "close" and bool(self.missile)


class Status(Record, frozen=True):
    side: Side  # the charmed fight for the other one
    hp: HitPoints
    max_hp: FullHitPoints
    position: Position = 0  # inches along the line; the party's rear is toward minus
    fate: Fate = "fighting"
    overkill: int = 0  # damage beyond 0 hit points, which a late correction must know
    arrives: int = 0  # a reserve's first round; 0 waits for the referee's word
    hidden: bool = False
    order: Order | None = None
    casting: Casting | None = None  # declared for the next step 2
    foe: WhoOrNobody = 0  # the one it was told to strike
    band: Band = "medium"  # its last range, where no distances are kept
    # What it still carries, the first in hand. None while that is as on the sheet.
    weapons: Weapons | None = None
    missiles: Missiles | None = None
    loaded: int = 0  # the round in which a slow missile can shoot again
    fought: int = 0  # the round in which it last left a melee
    above: bool = False
    prone: bool = False
    cover: int = 0
    effects: tuple[Effect, ...] = ()
    spent: tuple[str, ...] = ()  # spells and powers used
    morale_checks: int = 0
    experience: int = 0
    lean: int = 0  # orders enemies who share a place; the ground's own business
    hindered: Hindrance | None = None  # why its order was last not carried out
    charged: int = 0  # the round of its last charge
    running: int = 0  # the round in which its flight began
    carrying: WhoOrNobody = 0
    holding: WhoOrNobody = 0  # in a grapple
    subduing: tuple[Who, ...] = ()  # its blows at these are tallied, not dealt
    tally: int = 0  # of such blows against it
    bleeding: bool = False  # down, and `overkill` below 0 hit points
    hit: int = 0  # of one who regenerates: the round in which it was first wounded
    regrown: int = 0  # and the hit points that it has regained while slain
    burned: bool = False  # and whether fire or acid has put an end to that


class Move(Record, frozen=True):
    who: Who
    kind: Literal["close", "turn", "wait", "move", "split-move", "withdraw"]
    start: float
    end: float
    foes: tuple[Who, ...] = ()  # in melee with these if it gets there
    toward: WhoOrNobody = 0
    manner: Literal["charge", "step up", "flight"] | None = None

    @property
    def halfway(self) -> float:
        return (self.start + self.end) / 2

    @property
    def inches(self) -> float:
        return abs(self.end - self.start)


class Aim(Record, frozen=True):
    """Choices and rulings for a combatant's next attack."""

    target: WhoOrNobody = 0
    modifier: int = 0
    band: Band | None = None
    fantastic: bool | None = None  # a fantastic strike, or a blow as a normal man
    parried: bool = False
    ruled: bool = False


NO_AIM = Aim()


class Deeds(Record, frozen=True):
    """What a combatant has done this round."""

    late: bool = False  # joined too late to move or shoot
    moved: bool = False
    move: Move | None = None  # under way, at its halfway point
    shots: int = 0
    done: int = 0  # the last step in which it took its shot, or gave up its turn
    blows: int = 0  # of its series
    extras: tuple[Who, ...] = ()  # the target of each extra blow
    versus: Literal["men", "fantastic"] | None = None
    busy: bool = False  # casting or breathing takes the whole round
    breathed: bool = False  # has had its chance to
    casting: Casting | None = None
    aim: Aim = NO_AIM
    occupied: bool = False  # with a deed, so it makes no attack and casts nothing
    behind: WhoOrNobody = 0  # the friend over whose shoulder it strikes, from the second rank


class Pair(Record, frozen=True):
    """Two in melee. The attacker is the one whose move made it."""

    attacker: Who
    defender: Who
    round: Round = 0  # its first, once blows have been ordered
    opener: WhoOrNobody = 0  # who struck first in that round
    ruled: WhoOrNobody = 0  # who strikes first by the referee's ruling
    rear: bool = False
    flank: bool = False

    def other(self, who: int) -> int:
        return self.defender if who == self.attacker else self.attacker


class Combatant(Record, frozen=True):
    id: Who
    sheet: Sheet
    status: Status
    deeds: Deeds = Deeds()
    pairs: tuple[Pair, ...] = ()  # oldest first

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def side(self) -> Side:
        return self.status.side

    @property
    def present(self) -> bool:
        """On the field and alive, though perhaps helpless."""
        return self.status.fate == "fighting"

    @property
    def can_be_reached(self) -> bool:
        """By a spell or a cure: on the field and not dead, though perhaps down."""
        return self.status.fate in ("fighting", "down")

    @property
    def is_fallen_friend(self) -> bool:
        """Of the party, and lying where someone may come back for it."""
        return self.status.fate in ("down", "slain") and self.status.side == "party"

    @property
    def in_play(self) -> bool:
        """On the field, or still to come."""
        return self.status.fate in ("fighting", "reserve")

    @property
    def able(self) -> bool:
        status = self.status
        if status.fate != "fighting":
            return False
        return not status.effects or not any(effect.disables for effect in status.effects)

    @property
    def disability(self) -> str:
        """The condition that leaves it helpless, if any does."""
        return next((one.condition or "" for one in self.status.effects if one.disables), "")

    @property
    def invisible(self) -> bool:
        return bool(self.status.effects) and any(one.invisible for one in self.status.effects)

    @property
    def dozing(self) -> bool:
        return any(effect.condition == "dozing" for effect in self.status.effects)

    @property
    def fleeing(self) -> bool:
        order = self.status.order
        return order is not None and order.kind == "flee"

    @property
    def move(self) -> float:
        """In inches, with what it carries."""
        return self.sheet.move / 2 if self.status.carrying else self.sheet.move

    @property
    def weapons(self) -> tuple[Arm, ...]:
        return self.sheet.weapons if self.status.weapons is None else self.status.weapons

    @property
    def missiles(self) -> tuple[Arm, ...]:
        return self.sheet.missiles if self.status.missiles is None else self.status.missiles

    @property
    def weapon(self) -> Arm:
        """The melee weapon in hand."""
        weapons = self.weapons
        return weapons[0] if weapons else FISTS

    @property
    def foes(self) -> list[int]:
        """Those in melee with it."""
        return [pair.other(self.id) for pair in self.pairs]

    @property
    def spells_left(self) -> list[str]:
        left = list(self.sheet.spells)
        for name in self.status.spent:
            if name in left:
                left.remove(name)
        return left

    def pair_with(self, foe: int) -> Pair | None:
        for pair in self.pairs:
            if pair.attacker == foe or pair.defender == foe:
                return pair
        return None

    def is_above(self, other: "Combatant") -> bool:
        return self.status.above and not other.status.above
