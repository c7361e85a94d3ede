"""Items, arrows and lights."""

from odd_tracker.domain import limits
from odd_tracker.domain.campaign import commands as c
from odd_tracker.domain.campaign.facts import Lit, Supplied
from odd_tracker.domain.campaign.lights import BURNERS, lights
from odd_tracker.domain.changes import SetSheet
from odd_tracker.domain.fields import read_name
from odd_tracker.domain.nouns import singular
from odd_tracker.domain.power import ROUNDS_IN_A_TURN, Effect
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.sheet import Arm, Item, shoots
from odd_tracker.rules.deeds.items import carried, use_up
from odd_tracker.rules.expedition.expedition import Expedition
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.effects import lay_on


def supply(trip: Expedition, command: c.Supply) -> None:
    (one,), name = trip.named([command.who]), read_name(command.item)
    bow = _bow_for(trip.party, one.id, name)
    item = carried(one, name, trip.tables)
    had = (bow.count if bow else item and item.count) or 0
    if had + command.change < 0:
        raise Refusal(f"{one.name} has {had or 'none'} of those, and not {-command.change:,}.")
    if had + command.change > limits.ITEMS:
        raise Refusal(f"The limit is {limits.ITEMS:,} of one item.")
    if command.change:
        if bow:
            add_arrows(trip.party, one.id, bow.label, command.change)
        else:
            add_items(trip.party, one.id, name, command.change)
        trip.record(Supplied(one.id, name, command.change, had + command.change))


def _bow_for(party: Fight, who: int, name: str) -> Arm | None:
    missiles = party.combatants[who].sheet.missiles
    return next((arm for arm in missiles if shoots(arm.name, singular(name))), None)


def _counted(count: int) -> int:
    return min(max(count, 0), limits.ITEMS)


def add_items(party: Fight, who: int, name: str, change: int) -> None:
    """What is used up stays listed, with none left."""
    sheet, key = party.combatants[who].sheet, party.tables.item_key
    own = [item for item in sheet.items if key(item.name) == key(name)]
    total = _counted(sum(item.count for item in own) + change)
    items = [
        replace(item, count=total) if item in own else item
        for item in sheet.items
        if item not in own[1:]
    ]
    if total and not own:
        items.append(Item(name, total))
    party.change(SetSheet(who, replace(sheet, items=tuple(items))))


def add_arrows(party: Fight, who: int, label: str, change: int) -> None:
    sheet = party.combatants[who].sheet
    bow = next((arm for arm in sheet.missiles if arm.label == label), None)
    missiles = tuple(
        replace(arm, count=_counted((arm.count or 0) + change)) if arm is bow else arm
        for arm in sheet.missiles
    )
    party.change(SetSheet(who, replace(sheet, missiles=missiles)))


def kindle(trip: Expedition, command: c.Kindle) -> None:
    """Anyone's torch or oil will serve. A party that lists none is not held to a count."""
    burner, here, key = BURNERS[command.kind], trip.state.marching(), trip.tables.item_key
    able = trip.able([command.who] if command.who else ())
    bearers = [one for one, effect in lights(able) if effect.name == burner.effect]
    holders = [one for one in (*able, *here) if carried(one, burner.item, trip.tables)]
    owners = [one for one in able if carried(one, command.kind, trip.tables)]
    bearer = next(iter(bearers or owners or [one for one in holders if one in able] or able))
    listed = any(key(item.name) == key(burner.item) for one in here for item in one.sheet.items)
    if listed and not holders:
        what = "torch" if command.kind == "torch" else "oil"
        raise Refusal(f"The party has no {what} left. Give someone more first.")
    left = None
    if holders:
        use_up(trip.party, (bearer if bearer in holders else holders[0]).id, burner.item)
        items = (item for one in trip.state.marching() for item in one.sheet.items)
        left = sum(item.count for item in items if key(item.name) == key(burner.item))
    lay_on(trip.party, bearer.id, Effect(burner.effect, until=burner.turns * ROUNDS_IN_A_TURN))
    trip.record(Lit(bearer.id, command.kind, burner.turns, left))
