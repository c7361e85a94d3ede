"""Counted items, which deeds use up."""

from odd_tracker.domain.changes import SetSheet
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Item
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.fight import Fight


def carried(one: Combatant, name: str, tables: Tables) -> Item | None:
    key = tables.item_key(name)
    items = (item for item in one.sheet.items if item.count and tables.item_key(item.name) == key)
    return next(items, None)


def use_up(fight: Fight, who: int, name: str) -> int | None:
    """How many are left; None where it had none listed, and does the deed all the same."""
    one = fight.combatants[who]
    if not name or not (used := carried(one, name, fight.tables)):
        return None
    items = tuple(
        replace(item, count=item.count - 1) if item is used else item for item in one.sheet.items
    )
    fight.change(SetSheet(who, replace(one.sheet, items=items)))
    return used.count - 1
