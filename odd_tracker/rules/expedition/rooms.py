"""The party goes from room to room, and what it does to a room stays done."""

from collections import Counter

from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign import facts as f
from odd_tracker.domain.campaign.changes import SetDwellers, SetPlace, SetRoom
from odd_tracker.domain.campaign.state import Place, RoomRecord
from odd_tracker.domain.dweller import Dweller, Site
from odd_tracker.domain.level import Band, Level
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.recruit import Recruit
from odd_tracker.domain.sheet import FISTS, Trait
from odd_tracker.rules.expedition import clock, homecoming, members
from odd_tracker.rules.expedition.expedition import Expedition

_NOTES_KEPT = 8


def _level(trip: Expedition) -> Level:
    if trip.level is None:
        raise Refusal("The party is in no dungeon that has a key.")
    return trip.level


def enter_dungeon(trip: Expedition, command: c.EnterDungeon) -> None:
    if command.dungeon == trip.state.place.dungeon:
        return
    clock.check_free(trip.state)
    trip.change(SetPlace(Place(command.dungeon)))
    dungeon = _level(trip).dungeon if command.dungeon else None
    trip.record(f.Descended(dungeon.title if dungeon else ""))
    if dungeon:
        watch = replace(dungeon.watch, typed=trip.state.watch.typed)
        clock.change_watch(trip, c.ChangeWatch(watch))


def enter_room(trip: Expedition, command: c.EnterRoom) -> None:
    level = _level(trip)
    room = level.room(command.room)
    clock.check_free(trip.state)
    clock.set_out(trip)
    if room.id != trip.state.place.room:
        trip.change(SetPlace(Place(level.dungeon.id, room.id)))
        trip.change(SetRoom(level.dungeon.id, room.id, replace(level.record(room), seen=True)))
        trip.record(f.Entered(room.label))


def take_treasure(trip: Expedition, command: c.TakeTreasure) -> None:
    """It counts as guarded by the strongest monster that the key puts with it."""
    level = _level(trip)
    room = level.room(command.room)
    record, left = level.record(room), Counter(level.treasure(room))
    if not command.parts or Counter(command.parts) - left:
        raise Refusal("That treasure is no longer there.")
    guards = [homecoming.level_of(one.sheet.hit_dice) for one in room.recruits]
    guard = max(1, *guards) if guards else trip.state.watch.level
    homecoming.take_loot(trip, replace(command.loot, level=guard))
    taken, emptied = (
        (*record.taken, *command.parts),
        left == Counter(command.parts) and not command.rest,
    )
    record = replace(record, taken=taken, rest=record.rest + command.rest, emptied=emptied)
    trip.change(SetRoom(level.dungeon.id, room.id, record))


def move_dwellers(trip: Expedition, command: c.MoveDwellers) -> None:
    level, named = _level(trip), set(command.who)
    room = level.room(command.room)
    to = level.room(command.to or room.id)
    kinds, joining = [], []
    for band in level.bands(room):
        stock, everyone = band.stock, level.dwellers(band.stock)
        moved = [n for n, one in band.dwellers.items() if (stock.id, n) in named]
        for index in moved:
            one = everyone[index]
            awake = one.awake or to is not room
            everyone[index] = replace(one, room=to.id, lot=command.lot, awake=awake)
        if moved and command.lot == "joined":
            free = {index: replace(band.dwellers[index], lot="here") for index in moved}
            followers = _as_followers(Band(stock, free))
            joining += [_as_prisoner(trip, one) if command.prisoners else one for one in followers]
        if moved:
            _keep(trip, level.dungeon.id, stock.id, everyone)
            kinds.append((stock.recruit.sheet.name, 0 if band.uncounted else len(moved)))
    if not kinds:
        raise Refusal("They are no longer in that room.")
    trip.record(
        f.DwellersMoved(tuple(kinds), room.label, to.label if command.to else "", command.lot)
    )
    if joining:
        members.join(trip, c.Join(tuple(joining), command.key))


def _as_followers(band: Band) -> list[Recruit]:
    """One by one, for each has wounds of its own. They march in the second rank."""
    found = []
    for recruit, places in band.present():
        sheet = replace(recruit.sheet, side="party", player=False)
        if band.uncounted:
            return [Recruit(sheet, count_dice=recruit.count_dice, behind=1)]
        for index in places:
            left, full = band.hit_points(index) or (0, 0)
            own = replace(sheet, hp=full or None)
            found.append(Recruit(own, behind=1, wounds=full - left, spent=recruit.spent))
    return found


def _as_prisoner(trip: Expedition, recruit: Recruit) -> Recruit:
    sheet = recruit.sheet
    claws = tuple(arm for arm in sheet.weapons if trip.tables.weapons[arm.name].natural)
    marks = tuple(Trait(name) for name in ("prisoner", "noncombatant") if not sheet.has(name))
    sheet = replace(sheet, weapons=claws or (FISTS,), missiles=(), traits=(*sheet.traits, *marks))
    return replace(recruit, sheet=sheet, spent=sheet.spells)


def note_in_room(trip: Expedition, words: str) -> None:
    """What is done or noted in a room is there to be read when the party comes back."""
    place = trip.state.place
    if place.room:
        record = trip.state.delve(place.dungeon).rooms.get(place.room) or RoomRecord()
        notes = (*record.notes, words)[-_NOTES_KEPT:]
        trip.change(SetRoom(place.dungeon, place.room, replace(record, notes=notes)))


def restock(trip: Expedition, command: c.Restock) -> None:
    level = _level(trip)
    room, dungeon = level.room(command.room), level.dungeon.id
    for stock in room.monsters:
        trip.change(SetDwellers(dungeon, stock.id))
    trip.change(
        SetRoom(
            dungeon,
            room.id,
            replace(level.record(room), taken=(), rest=(), emptied=False, notes=()),
        )
    )
    trip.record(f.Restocked(room.label))


def _keep(trip: Expedition, dungeon: str, stock: int, changed: dict[int, Dweller]) -> None:
    known = dict(enumerate(trip.state.delve(dungeon).dwellers.get(stock, ()))) | changed
    dwellers = tuple(known.get(index, Dweller()) for index in range(max(known) + 1))
    trip.change(SetDwellers(dungeon, stock, dwellers))


def carry_site(trip: Expedition, fight: str, new: Site | None, old: Site | None) -> None:
    """Only what differs from the last time is carried, for a later fight may have done more."""
    if not (site := new or old) or new == old:
        return
    delve = trip.state.delve(site.dungeon)
    now = {one.who: one.left for one in new.occupants} if new else {}
    was = {one.who: one.left for one in old.occupants} if old else {}
    changed: dict[int, dict[int, Dweller]] = {}
    for one in site.occupants:
        known = delve.dwellers.get(one.stock, ())[one.index : one.index + 1]
        before, after = was.get(one.who) or one.came, now.get(one.who) or one.came
        found = _changed(known[0] if known else one.came, before, after)
        changed.setdefault(one.stock, {})[one.index] = found
    for stock, dwellers in changed.items():
        _keep(trip, site.dungeon, stock, dwellers)
    record = delve.rooms.get(site.room) or RoomRecord()
    if (new and not old) or (not new and record.fight == fight):
        trip.change(SetRoom(site.dungeon, site.room, replace(record, fight=fight if new else "")))


def _changed(one: Dweller, before: Dweller, after: Dweller) -> Dweller:
    return Dweller(
        one.max_hp if before.max_hp == after.max_hp else after.max_hp,
        max(0, one.wounds + after.wounds - before.wounds),
        one.lot if before.lot == after.lot else after.lot,
        one.room,
        one.spent if before.spent == after.spent else after.spent,
        one.awake if before.awake == after.awake else after.awake,
        one.stance if before.stance == after.stance else after.stance,
    )
