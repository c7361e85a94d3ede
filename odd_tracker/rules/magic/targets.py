"""Whom a power can take."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.power import Power
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.fight import Fight


def is_person(sheet: Sheet, tables: Tables) -> bool:
    if sheet.has("person") or sheet.character_class:
        return True
    armed = not any(tables.weapons[arm.name].natural for arm in sheet.weapons)
    return armed and sheet.hit_dice.dice <= 2 and not sheet.has("undead")


def charms(power: Power) -> bool:
    return power.effect is not None and power.effect.condition == "charmed"


def can_take(fight: Fight, power: Power, one: Combatant) -> bool:
    if one.status.fate != "fighting" and not (power.heals and one.status.fate == "down"):
        return False
    if power.spares and one.sheet.has(power.spares):
        return False
    if power.table == "sleep" and one.sheet.hit_dice.rank > fight.tables.sleep[-1][0].rank:
        return False
    if power.only == "persons":
        return is_person(one.sheet, fight.tables)
    if power.only == "undead":
        return one.sheet.has("undead")
    return power.only != "unengaged" or not one.pairs
