"""What one casts without orders, and whom a power takes when the referee picks nobody."""

from math import inf

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import are_comrades, are_enemies
from odd_tracker.domain.power import Casting, Power
from odd_tracker.rules.combat.wards import power_ward
from odd_tracker.rules.fight import Fight, ids
from odd_tracker.rules.magic.spells import faces_undead
from odd_tracker.rules.magic.targets import can_take, charms
from odd_tracker.rules.magic.turning import turning_cells
from odd_tracker.rules.tactics.areas import Aiming, aim_area


def unbidden_casting(fight: Fight, one: Combatant) -> Casting | None:
    """Out of melee: a turning, or the highest spell that works on a foe or a badly hurt friend."""
    if one.pairs or one.status.order or fight.way == "steps" or fight.belongs_to_player(one):
        return None
    if one.sheet.character_class == "cleric" and faces_undead(fight, one):
        turning = fight.tables.powers["turn undead"]
        if worth_turning(fight, one, [fight.combatants[w] for w in proposed(fight, one, turning)]):
            return Casting(turning)
    if not one.sheet.spells:
        return None
    spells = [fight.tables.spell(name, one.sheet.casting_class) for name in one.spells_left]
    for spell in sorted(filter(None, spells), key=lambda spell: -spell.level):
        power = spell.power
        if spell.cast_unbidden:
            targets = [fight.combatants[who] for who in proposed(fight, one, power)]
            if power.heals:
                targets = [own for own in targets if own.status.hp * 2 <= own.status.max_hp]
            elif power.amount:
                targets = [foe for foe in targets if not foe.pairs]
            if targets:
                return Casting(power)
    return None


# Unbidden, a cleric tries a turning that needs this or less.
_WORTH_A_TRY = 9


def worth_turning(fight: Fight, cleric: Combatant, undead: list[Combatant]) -> bool:
    cells = turning_cells(fight, cleric, undead)
    return any(not cell.isdigit() or int(cell) <= _WORTH_A_TRY for cell in cells)


# How far apart those proposed for one area may stand, in inches.
_AREA = 2


def with_targets(fight: Fight, user: Combatant, casting: Casting) -> Casting:
    return Casting(casting.power, aim(fight, user, casting).targets)


def aim(fight: Fight, user: Combatant, casting: Casting) -> Aiming:
    """The targets picked, while any is on the field; else those aimed at; else those proposed."""
    power, everyone = casting.power, fight.combatants
    picked, at = (
        [one for who in some if (one := everyone.get(who)) and one.can_be_reached]
        for some in (casting.targets, casting.at)
    )
    if picked:
        return Aiming(ids(picked))
    if power.area:
        aimed = aim_area(fight, user, power, at) if at else Aiming()
        return aimed if aimed.targets else aim_area(fight, user, power, ())
    reach = power.range if power.range and power.aim == "foes" else inf
    near = [one for one in at if fight.ground.distance(user, one) <= reach]
    near = fight.ground.nearest_first(user, near)
    near.sort(key=lambda one: not can_take(fight, power, one))
    return Aiming(ids(near[: power.targets]) or proposed(fight, user, power))


def friends_among(fight: Fight, user: Combatant, casting: Casting) -> tuple[int, ...]:
    if casting.power.aim != "foes":
        return ()
    targets = (fight.combatants[who] for who in casting.targets)
    return ids(one for one in targets if not are_enemies(fight.state, user, one))


def proposed(fight: Fight, user: Combatant, power: Power) -> tuple[int, ...]:
    if power.aim == "self":
        return (user.id,)
    if power.area:
        aimed = aim_area(fight, user, power, ())
        return () if aimed.keeps else aimed.targets
    if power.aim == "friends":
        pool = [one for one in fight.combatants.values() if are_comrades(one, user)]
    else:
        pool = fight.in_sight(user)
    ground, reach = fight.ground, power.range or inf
    pool = [
        one for one in pool if can_take(fight, power, one) and ground.distance(user, one) <= reach
    ]
    if power.heals or charms(power):
        pool = [one for one in pool if one.side == one.sheet.side]
    if power.heals:
        pool = [one for one in pool if one.status.hp < one.status.max_hp]
        return ids(sorted(pool, key=lambda one: one.status.hp / one.status.max_hp)[: power.targets])
    if power.amount or power.scale:
        pool = [one for one in pool if power_ward(fight, power, one, by_referee=False)[1]]
    if power.amount and power.kind != "innate":
        # A blast of no known size is kept off one's own front rank while there is another target.
        pool = [one for one in pool if not one.pairs] or pool
    pool = ground.nearest_first(user, pool)
    if pool and power.aim == "foes" and power.targets > 1 and power.table != "turning":
        pool = ground.crowd(pool, _AREA)
    return ids(pool[: power.targets])
