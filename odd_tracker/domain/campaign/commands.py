"""Everything that a referee can do between fights."""

from collections.abc import Mapping

from odd_tracker.domain import commands as fight
from odd_tracker.domain.campaign.facts import FightCarried, Task
from odd_tracker.domain.campaign.lights import LightKind
from odd_tracker.domain.campaign.result import FightResult
from odd_tracker.domain.campaign.state import Activity, Coins, Loot, Missing, Watch
from odd_tracker.domain.dweller import Lot
from odd_tracker.domain.record import Record
from odd_tracker.domain.recruit import Recruit

# The party


class Join(Record, frozen=True):
    """Each becomes a member of its own, with any hit points rolled that were not given."""

    recruits: tuple[Recruit, ...]
    key: str = ""  # makes their ids unlike any others; the model supplies it


class Bench(Record, frozen=True):
    who: tuple[int, ...]
    benched: bool = True


class Lose(Record, frozen=True):
    who: tuple[int, ...]
    how: Missing | None = "missing"  # None is slain


class Raise(Record, frozen=True):
    """Brings back the lost, however they were lost. The slain have 1 hit point."""

    who: tuple[int, ...]


class March(Record, frozen=True):
    who: tuple[int, ...]
    rank: int | None  # 1 is the front, and None behind all the others


class Supply(Record, frozen=True):
    """Gives or takes items. "arrows" or "bolts" are counted with the bow that it carries."""

    who: int
    item: str
    change: int


class Hand(Record, frozen=True):
    """Items, arrows or a weapon go to a member."""

    who: int  # 0 is the party's loot, or at home its treasure
    to: int
    item: str  # enough to name it
    count: int | None = 1  # None is all of them


class Prepare(Record, frozen=True):
    """Its spells for the day, all unspent."""

    who: int
    spells: tuple[str, ...]


# The clock


class SetOut(Record, frozen=True):
    """Begins an expedition, unless one has begun. Any use of the clock does so too."""


class PassTurns(Record, frozen=True):
    """Stops early if monsters come, or a die is asked for."""

    activity: Activity = "moved"
    turns: int = 1


class Kindle(Record, frozen=True):
    kind: LightKind = "torch"
    who: int = 0  # 0 is whoever bears one now, or else carries the means


class Try(Record, frozen=True):
    """A d6 for each named, or else for whoever is best at it. A search also takes a turn."""

    task: Task
    who: tuple[int, ...] = ()
    words: str = ""


class ChangeWatch(Record, frozen=True):
    watch: Watch


class Meet(Record, frozen=True):
    """These monsters come, in place of any that had. With none, the tables are rolled."""

    monsters: tuple[Recruit, ...] = ()


class PassDays(Record, frozen=True):
    """Of rest. One is a night's sleep."""

    days: int = 1


class Restore(Record, frozen=True):
    """Hit points and spells return to all but the lost, and what disables them is lifted."""


class TakeLoot(Record, frozen=True):
    words: str = ""
    gold: int = 0
    silver: int = 0
    copper: int = 0
    # Its guardian's hit dice. None is the strongest monster of a fight that has just ended, or
    # else the dungeon's level.
    level: int | None = None
    things: tuple[Loot, ...] = ()  # taken with it
    who: int = 0  # gets what can be used; 0 is whoever suits each thing


class DropLoot(Record, frozen=True):
    number: int  # its key in `CampaignState.loot`


class Pay(Record, frozen=True):
    """Out of a member's own coins, the party's purse, or the loot that it carries."""

    gold: int = 0
    silver: int = 0
    copper: int = 0
    words: str = ""  # such as "on rations"
    things: tuple[Loot, ...] = ()  # what those words count; any gear among it is stowed
    who: int = 0  # pays if it can, and gets what is bought; 0 is whoever suits each thing
    bought: bool = False  # they are all to be carried, gear or not
    to: int = 0  # a member, whose own the coins then are


class Sell(Record, frozen=True):
    words: str  # enough to name a thing of the treasure at home
    price: Coins | None = None  # None is its worth


class GoHome(Record, frozen=True):
    shares: Mapping[int, float] = {}  # this once, in place of their own; the lost have none
    bonus: int = 0  # shared out unscaled


# The dungeon. Rooms are named by their lasting ids.


class EnterDungeon(Record, frozen=True):
    """Its wandering check becomes the campaign's. With no id, the party goes on without a key."""

    dungeon: str = ""


class EnterRoom(Record, frozen=True):
    room: int


class TakeTreasure(Record, frozen=True):
    room: int
    parts: tuple[str, ...]  # in the key's words
    loot: TakeLoot
    rest: tuple[str, ...] = ()  # what stays of them


class MoveDwellers(Record, frozen=True):
    """Survivors of a room go to another or, with no `to`, meet that lot where they are."""

    room: int
    who: tuple[tuple[int, int], ...]  # each a stock, and a place in it
    to: int = 0
    lot: Lot = "here"
    key: str = ""  # as for Join, where they join the party
    prisoners: bool = False  # they join it unarmed, and have no share


class Restock(Record, frozen=True):
    """The room's own monsters and treasure are as the key has them again."""

    room: int


# Fights. The model gives these two.


class BeginFight(Record, frozen=True):
    fight: str
    title: str


class Carry(Record, frozen=True):
    fight: str
    title: str
    result: FightResult
    earlier: FightCarried | None = None


class WithDice(Record, frozen=True):
    """Any command, with what real dice showed. They are used in order, and the rest rolled."""

    command: "CampaignCommand"
    dice: tuple[int, ...]


class WithCheck(Record, frozen=True):
    """A command that takes a turn, with what a real die showed for the wandering check."""

    command: "CampaignCommand"
    die: int


class AllOf(Record, frozen=True):
    """Several commands as one action."""

    commands: tuple["CampaignCommand", ...]


# A fight's own commands, which its own rules carry out on the party. `Cast` and `Do` happen at
# once. `Edit` also takes "experience", "share", "wounds", "spent" and "position", and for an
# elf "magic experience" and "earns as", which is a class.
Borrowed = (
    fight.Edit
    | fight.Dismiss
    | fight.Wound
    | fight.RollWound
    | fight.RollDice
    | fight.Do
    | fight.Cast
    | fight.Afflict
    | fight.Lift
    | fight.Note
    | fight.ChangeSetup
    | fight.ChangeRules
)
CampaignCommand = (
    fight.Answer
    | Join
    | Bench
    | Lose
    | Raise
    | March
    | Supply
    | Hand
    | Prepare
    | SetOut
    | PassTurns
    | Kindle
    | Try
    | ChangeWatch
    | Meet
    | PassDays
    | Restore
    | TakeLoot
    | DropLoot
    | Pay
    | Sell
    | GoHome
    | EnterDungeon
    | EnterRoom
    | TakeTreasure
    | MoveDwellers
    | Restock
    | BeginFight
    | Carry
    | WithDice
    | WithCheck
    | AllOf
    | Borrowed
)
