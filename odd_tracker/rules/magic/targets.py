"""Whom a power can take, and whom it takes when the referee picks nobody."""

from collections import Counter

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.power import Casting, Power
from odd_tracker.domain.sheet import OTHER, Sheet
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.combat.wards import power_ward
from odd_tracker.rules.fight import Fight, distance, ids

# How far apart those proposed for one area may stand, in inches.
_AREA = 2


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


def with_targets(fight: Fight, user: Combatant, casting: Casting) -> Casting:
    """The targets picked, as long as any is still on the field; otherwise those proposed."""
    still = tuple(
        who for who in casting.targets if (one := fight.combatants.get(who)) and one.can_be_reached
    )
    return Casting(casting.power, still or proposed(fight, user, casting.power))


def proposed(fight: Fight, user: Combatant, power: Power) -> tuple[int, ...]:
    if power.aim == "self":
        return (user.id,)
    if power.aim == "friends":
        pool = [one for one in fight.combatants.values() if one.side == user.side]
    else:
        pool = fight.in_sight(OTHER[user.side])
    reach = power.range if power.range and fight.measured else float("inf")
    pool = [one for one in pool if can_take(fight, power, one) and distance(user, one) <= reach]
    if power.heals or charms(power):
        pool = [one for one in pool if one.side == one.sheet.side]
    if power.heals:
        pool = [one for one in pool if one.status.hp < one.status.max_hp]
        return ids(sorted(pool, key=lambda one: one.status.hp / one.status.max_hp)[: power.targets])
    if power.amount or power.scale:
        pool = [one for one in pool if power_ward(fight, power, one, by_referee=False)[1]]
    if power.amount and power.kind != "innate":
        # A Fire Ball is not dropped on one's own front rank while there is another mark.
        pool = [one for one in pool if not one.pairs] or pool
    pool.sort(key=lambda one: distance(user, one))
    if pool and power.aim == "foes" and power.targets > 1 and power.table != "turning":
        centre = Counter(one.status.position for one in pool).most_common(1)[0][0]
        pool = [one for one in pool if abs(one.status.position - centre) <= _AREA]
    return ids(pool[: power.targets])
