"""What is done with a dungeon's rooms in play."""

from collections import Counter
from collections.abc import Iterable
from functools import partial

from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.dungeon import Room
from odd_tracker.domain.dweller import GONE, Lot
from odd_tracker.domain.level import Level
from odd_tracker.domain.record import Refusal, quoted
from odd_tracker.lazy import on_first_call
from odd_tracker.model.key_edits import matches
from odd_tracker.model.room_fights import Company
from odd_tracker.model.room_treasure import Find, finds, some_of
from odd_tracker.readers.loot import read_loot
from odd_tracker.report import words
from odd_tracker.report.expedition import rooms
from odd_tracker.report.keyboard import own_keys
from odd_tracker.ui.expedition.desk import NO_KEY
from odd_tracker.ui.expedition.handlers import fights
from odd_tracker.ui.expedition.page import Page
from odd_tracker.ui.widgets.choice import Choice, More

with on_first_call():
    from odd_tracker.ui.dungeon import handlers
    from odd_tracker.ui.printing.booklet_dialog import BookletDialog

_Who = tuple[tuple[int, int], ...]
_LOTS: dict[Lot, str] = {
    "here": "Nowhere: they are back in this room",
    "fled": "Nowhere: they are gone",
    "slain": "Nowhere: they are slain",
    "captured": "Nowhere: they are captured",
}
_ONE_BY_ONE = 12  # more than so many are moved only as a group


def _level(page: Page) -> Level:
    campaign = page.desk.campaign
    if level := campaign.level:
        return level
    if campaign.state.place.dungeon:
        raise Refusal(NO_KEY)
    raise Refusal(own_keys("The party is in no dungeon. Copy a key, and press Ctrl+V."))


def _room(page: Page) -> tuple[Level, Room]:
    level = _level(page)
    if not (room := page.desk.room):
        raise Refusal("First pick a room, or type its number.")
    return level, room


def _choices(level: Level, listed: Iterable[Room]) -> list[Choice[Room]]:
    return [
        Choice(room.label, room, rooms.standing(level, room).text, also=(room.number,))
        for room in listed
    ]


def go(page: Page) -> None:
    if page.desk.room:
        page.desk.run(c.EnterRoom(page.desk.room.id))
    else:
        find(page)


def find(page: Page, query: str = "") -> None:
    """By number or title, or else by any words of its text."""
    level = _level(page)
    if not (found := [room for room in level.dungeon.rooms if matches(room, query)]):
        raise Refusal(f"No room has {quoted(query)} in it." if query else "The key has no rooms.")
    if query and not found[1:]:
        page.desk.look_at(found[0])
        return
    page.picker.pick(
        f"The rooms with {quoted(query)}" if query else "Which room?",
        _choices(level, found),
        page.desk.look_at,
        typed=partial(find, page),
        hint="Enter shows the room. Words that are in no title are looked for in the text.",
        more=More("The party goes there", lambda room: page.desk.run(c.EnterRoom(room.id))),
    )


def take_treasure(page: Page) -> None:
    level, campaign = _level(page), page.desk.campaign
    if not (room := level.rooms.get(campaign.state.place.room)):
        raise Refusal("The party is in no room. Type a room's number to go there.")
    if not (left := finds(level, room, campaign.dice)):
        gone = "The treasure here is taken" if room.treasure else "The key has no treasure here"
        raise Refusal(f"{gone}. G takes any other loot.")

    def take(taken: list[Find], text: str) -> None:
        loot = read_loot(text, next(iter(page.desk.selected), 0))
        page.desk.tell(c.TakeTreasure(room.id, tuple(one.part for one in taken), loot))

    def picked(taken: list[Find]) -> None:
        text = "; ".join(one.words for one in taken)
        try:
            take(taken, text)
        except Refusal as refusal:
            page.picker.ask("What does that come to?", partial(take, taken), str(refusal))
            page.picker.filter.setText(text)

    choices = [Choice(one.words, one, one.note, one.at_hand) for one in left]
    page.picker.pick_many(
        "What does the party take?",
        choices,
        picked,
        typed=lambda text: page.desk.tell(some_of(room, left, text)),
        hint="Enter takes what is ticked. For a part of the coins, type it, such as 200 gp.",
    )


def move_monsters(page: Page) -> None:
    level, room = _room(page)
    alive: list[Choice[_Who]] = []
    bands = level.bands(room)
    kinds = Counter(band.stock.recruit.sheet.name for band in bands for _ in band.dwellers)
    before = Counter[str]()  # of each kind, so that they are numbered as in their fight
    for band in bands:
        who = tuple((band.stock.id, n) for n, one in band.dwellers.items() if one.lot not in GONE)
        name = band.stock.recruit.sheet.name
        first = before[name] + 1
        before[name] += len(band.dwellers)
        if band.uncounted or len(who) > _ONE_BY_ONE:
            alive += [Choice(rooms.band_row(band).name, who, ticked=True)] if who else []
            continue
        for one in who:
            points, lot = band.hit_points(one[1]), band.dwellers[one[1]].lot
            told = words.dotted(f"{points[0]} hp" if points else "", "" if lot == "here" else lot)
            label = (
                f"{name} {first + list(band.dwellers).index(one[1])}" if kinds[name] > 1 else name
            )
            alive.append(Choice(label, (one,), told, ticked=lot != "captured"))
    if not alive:
        raise Refusal(f"There are no living monsters in {room.label}.")

    def where(groups: list[_Who]) -> None:
        move = partial(c.MoveDwellers, room.id, tuple(one for who in groups for one in who))
        others = _choices(level, (one for one in level.dungeon.rooms if one is not room))
        choices = [Choice(one.text, move(one.value.id), one.hint, also=one.also) for one in others]
        choices += [
            Choice("Along with the party, as followers", move(lot="joined")),
            Choice("Along with the party, as prisoners", move(lot="joined", prisoners=True)),
        ]
        choices += [Choice(text, move(lot=lot)) for lot, text in _LOTS.items()]
        page.picker.pick("To which room?", choices, page.desk.tell)

    if alive[1:]:
        page.picker.pick_many("Who moves?", alive, where)
    else:
        where([alive[0].value])


def restock(page: Page) -> None:
    page.desk.tell(c.Restock(_room(page)[1].id))


def last_fight(page: Page) -> None:
    level, room = _room(page)
    if not (fight := level.record(room).fight):
        raise Refusal(f"There has been no fight in {room.label}.")
    fights.return_to(page, fight)


def edit(page: Page, add: bool = False) -> None:
    if not (opened := page.desk.workspace.dungeons.find_afresh(_level(page).dungeon.id)):
        raise Refusal(NO_KEY)
    room = page.desk.room
    dialog = handlers.edit(page.frame, opened, room.id if room else 0)
    if not room:
        dialog.pick(-1)
        dialog.refresh()
    if add:
        dialog.attempt(dialog.add_room)


def paste(page: Page) -> None:
    handlers.paste(page.frame)


def import_file(page: Page) -> None:
    handlers.import_file(page.frame)


def booklet(page: Page) -> None:
    company = Company.of_campaign(page.desk.campaign.state)
    dialog = BookletDialog(_level(page), company, page.desk.workspace, page.frame)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def leave(page: Page) -> None:
    if not page.desk.campaign.state.place.dungeon:
        raise Refusal("The party is in no dungeon.")
    page.desk.tell(c.EnterDungeon())
