"""Reads who goes where in a dungeon: "go to 4a", "enter the guardroom", "orcs flee to 3"."""

import re

from odd_tracker.domain.campaign.commands import EnterRoom, MoveDwellers
from odd_tracker.domain.dungeon import Room
from odd_tracker.domain.dweller import GONE, Lot
from odd_tracker.domain.level import Band, Level
from odd_tracker.domain.nouns import singular
from odd_tracker.domain.record import Refusal
from odd_tracker.domain.text import plain

_GOING = re.compile(
    r"(?:(?:the )?party |we )?(?:(?:go(?:es)?|moves?|heads?|returns?)(?: back)?(?: (?:in)?to)? "
    r"|enters? |(?=room ))(?:the )?(room )?(.+?)[.!]?"
)

# What they do, and what is done to them. "Here" is a move to another room.
_SAID: dict[Lot, tuple[str, str]] = {
    "here": (r"(?:go(?:es)?|moves?|runs?|flees?) to (?:room )?(?P<to>[0-9]\w*)", "(?!)"),
    "joined": ("joins? (?:the party|us)|comes? along", "recruits?|takes? along"),
    "slain": ("(?:is|are) (?:slain|dead|killed)", "kills?|slays?|executes?"),
    "captured": ("(?:is|are) (?:captured|tied up)|surrenders?", "captures?|ties? up"),
    "fled": ("flees?|leaves?|runs? away", "frees?|releases?"),
}
_LOTS: dict[Lot, re.Pattern[str]] = {
    lot: re.compile(f"(?P<who>.+?) (?:{does})|.+? (?:{done_to}) (?P<whom>.+)")
    for lot, (does, done_to) in _SAID.items()
}
_ALONG = re.compile("takes? (.+) (?:along|with (?:us|them))(?: as (?:a )?(?:prisoner|captive)s?)?$")


def read_going(text: str, level: Level) -> EnterRoom | None:
    """None unless it names a room. A room's number that the key lacks is refused."""
    if not (found := _GOING.fullmatch(plain(text))):
        return None
    if found[1] or level.has_number(found[2]):
        return EnterRoom(level.numbered(found[2]).id)
    titles = (found[2], f"the {found[2]}")
    named = [room for room in level.dungeon.rooms if plain(room.title) in titles]
    if named[1:]:
        raise Refusal(f"That could be room {named[0].number} or {named[1].number}. Say which.")
    return EnterRoom(named[0].id) if named else None


def read_lot(text: str, level: Level, room: Room) -> MoveDwellers | None:
    """What becomes of the room's own monsters: "the orcs join the party", "Mab kills the ogre"."""
    said = _ALONG.sub(r"takes along \1", plain(text).rstrip(".!"))
    for lot, pattern in _LOTS.items():
        if found := pattern.fullmatch(said):
            name = singular(re.sub("^the ", "", found["who"] or found["whom"]))
            lots = {
                (band.stock.id, index): one.lot
                for band in level.bands(room)
                if _is_called(band, name)
                for index, one in band.dwellers.items()
                if one.lot not in GONE and (one.lot != "fled" or lot == "here")
            }
            if lots:
                to = level.numbered(found["to"]).id if lot == "here" else 0
                captives = set(lots.values()) == {"captured"}
                prisoners = captives and lot == "joined" and " along " in said
                return MoveDwellers(room.id, tuple(lots), to, lot, prisoners=prisoners)
    return None


def _is_called(band: Band, name: str) -> bool:
    own = plain(band.stock.recruit.sheet.name)
    return name in (own, singular(own), own.rpartition(" ")[2])


def without_the_room(text: str) -> str:
    """In a fight, "run to room 3" is to flee, and is no move to a place 3 feet off."""
    return re.sub(
        r"(?i)\b(?:runs?|flees?) (?:back )?(?:to|for) (?:room )?[0-9]+[a-z]?\.?$", "flee", text
    )
