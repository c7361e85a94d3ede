"""The whole of a campaign at one moment."""

from collections.abc import Mapping
from typing import Annotated, Literal

from odd_tracker.domain import limits
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.dweller import Dweller
from odd_tracker.domain.hit_dice import HitDice
from odd_tracker.domain.record import Record
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import CharacterClass, Sheet
from odd_tracker.domain.state import State
from odd_tracker.domain.values import Within

TURNS_BETWEEN_RESTS = 5
HIRELINGS_SHARE = 0.5

Count = Annotated[int, Within(0, limits.EXPERIENCE)]
Coins = tuple[Count, Count, Count]  # gold, silver and copper
Missing = Literal["captured", "left behind", "missing"]
Lost = Literal["slain", "petrified"] | Missing
Activity = Literal["moved", "rested", "searched", "fought", "waited"]


class Member(Record, frozen=True):
    """What a campaign keeps of one of its party, beside the combatant of the same id."""

    behind: Annotated[float, Within(-limits.INCHES, limits.INCHES)] = 0  # inches
    experience: Count = 0
    other_experience: Count = 0  # an elf's, as a magic-user
    earns_other: bool = False  # an elf has picked that class to earn in
    share: Annotated[float, Within(0, limits.SHARE)] | None = None  # None is the usual one
    benched: bool = False
    missing: Missing | None = None
    rising: bool = False  # has reached a level, and waits for its hit points
    choosing: bool = False  # has slept, and may choose its spells again
    # How often it has been restored, and has had its spells back. A fight that is changed
    # afterwards does not bring back what these have mended.
    restored: Count = 0
    nights: Count = 0

    @property
    def rank(self) -> int:
        """In the marching order, where 1 is the front."""
        return max(0, int(self.behind)) + 1

    def earning(self, sheet: Sheet) -> CharacterClass | None:
        """The class in which it earns experience."""
        return sheet.casting_class if self.earns_other else sheet.character_class

    def experience_as(self, sheet: Sheet, calling: CharacterClass | None) -> int:
        return self.experience if calling == sheet.character_class else self.other_experience


class Clock(Record, frozen=True):
    expedition: Count = 0  # how many have set out
    day: Count = 1
    turn: Count = 0  # the one now being played; 0 at home
    unrested: Count = 0  # turns since the last rest
    owed: Count = 0  # turns of rest that a flight calls for
    days_rested: Count = 0  # in a row
    unchecked: Count = 0  # turns since the last check for wandering monsters
    recent: tuple[Activity, ...] = ()  # the last few turns, the latest last

    @property
    def away(self) -> bool:
        return self.turn > 0

    @property
    def rest_in(self) -> int:
        """The turns that may pass before a rest is due; 0 when one is."""
        return 0 if self.owed else max(0, TURNS_BETWEEN_RESTS - self.unrested)


class Watch(Record, frozen=True):
    """The check for wandering monsters."""

    every: Annotated[int, Within(0, 1000)] = 1  # turns; 0 for never
    on: Annotated[int, Within(1, 6)] = 6  # this or more, on a d6
    level: Annotated[int, Within(1, limits.LEVEL)] = 1  # of the dungeon
    typed: bool = False  # the die gets a card of its own


class Overcome(Record, frozen=True):
    """Monsters of one kind, whose experience waits for the way home."""

    name: str
    hit_dice: HitDice
    count: int = 1


class Loot(Record, frozen=True):
    """Coins, or things of one kind with what all of them are worth."""

    words: str = ""
    gold: Count = 0
    silver: Count = 0
    copper: Count = 0
    level: Count = 1  # its guardian's hit dice, or else the dungeon's level
    count: Count = 1  # of things; 0 for coins, whose words say only where they lay
    item: str = ""  # the name of a thing of no stated worth, without its count

    @property
    def coins(self) -> Coins:
        return self.gold, self.silver, self.copper

    @property
    def is_thing(self) -> bool:
        return bool(self.words and self.count)


class Treasure(Record, frozen=True):
    """What has been brought home, and is not yet spent or sold."""

    purse: Coins = (0, 0, 0)
    things: tuple[Loot, ...] = ()


class Place(Record, frozen=True):
    dungeon: str = ""  # its id
    room: int = 0


class RoomRecord(Record, frozen=True):
    seen: bool = False
    fight: str = ""  # the id of the last one there
    taken: tuple[str, ...] = ()  # parts of its treasure, in the key's words
    rest: tuple[str, ...] = ()  # what is left of the parts that were only broken into
    emptied: bool = False  # all was taken, whatever the key has said since
    notes: tuple[str, ...] = ()  # the latest free deeds and notes that were made there


class Delve(Record, frozen=True):
    """What has become of one dungeon, by the lasting ids of its rooms and stocks."""

    rooms: Mapping[int, RoomRecord] = {}
    dwellers: Mapping[int, tuple[Dweller, ...]] = {}


class CampaignState(Record, frozen=True):
    # The members as the combatants of a fight that never begins, so that the fight's own rules
    # wound, cure and enchant them. Its title is the campaign's name, its options are the house
    # rules, and an effect's `until` is the number of rounds that it has left.
    party: State
    members: Mapping[int, Member] = {}
    clock: Clock = Clock()
    watch: Watch = Watch()
    meeting: tuple[Recruit, ...] = ()  # monsters that have come, and are not yet fought
    fight: str = ""  # the id of the encounter that is under way
    overcome: Mapping[str, tuple[Overcome, ...]] = {}  # on this expedition, by encounter id
    loot: Mapping[int, Loot] = {}
    treasure: Treasure = Treasure()
    place: Place = Place()
    delves: Mapping[str, Delve] = {}  # by the dungeon's id

    @property
    def name(self) -> str:
        return self.party.setup.title

    def delve(self, dungeon: str) -> Delve:
        return self.delves.get(dungeon) or Delve()

    def lost(self, who: int) -> Lost | None:
        status = self.party.combatants[who].status
        if status.fate == "slain":
            return "slain"
        if any(effect.condition == "petrified" for effect in status.effects):
            return "petrified"
        return self.members[who].missing

    def in_order(self) -> list[Combatant]:
        """Everyone: those who march, from the front, then the benched, then the lost."""

        def place(one: Combatant) -> tuple[bool, bool, float, int]:
            member = self.members[one.id]
            return (bool(self.lost(one.id)), member.benched, member.behind, one.id)

        return sorted(self.party.combatants.values(), key=place)

    def marching(self) -> list[Combatant]:
        """Those who come along, from the front."""
        return [o for o in self.in_order() if not (self.members[o.id].benched or self.lost(o.id))]

    def share(self, who: int) -> float:
        if (share := self.members[who].share) is not None:
            return share
        if self.party.sheet(who).has("prisoner"):
            return 0
        return 1 if self.party.combatants[who].sheet.player else HIRELINGS_SHARE

    def by_member_id(self) -> dict[str, Combatant]:
        return {one.sheet.member: one for one in self.party.combatants.values()}
