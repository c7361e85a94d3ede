"""Whom a deed can be done to, and from how far."""

from odd_tracker.domain.combatant import Combatant, Move
from odd_tracker.domain.deed import Attempt, Deed
from odd_tracker.domain.enmity import are_comrades, are_enemies, camp
from odd_tracker.domain.facts import Moved
from odd_tracker.rules.combat.harm import leave_melee
from odd_tracker.rules.combat.items import carried
from odd_tracker.rules.deeds.attempts import is_open
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.ground.room import A_RANK, Room

# What is thrown flies as this does.
THROWN_AS = "hand axe"


def unfit(fight: Fight, deed: Deed, doer: Combatant, target: Combatant) -> str:
    """Why that one cannot be its target; empty if it can."""
    status = target.status
    if deed.does == "burn":
        return "" if status.fate in ("slain", "down") else f"{target.name} has not fallen."
    if deed.aim == "body":
        if target.able or status.fate not in ("fighting", "slain", "down"):
            return f"{target.name} is neither fallen nor helpless."
        bearers = (one for one in fight.combatants.values() if one.status.carrying == target.id)
        bearer = next(bearers, None)
        return f"{bearer.name} already carries {target.name}." if bearer else ""
    if deed.aim == "nobody":
        return ""
    if not (target.present if deed.aim == "foe" else target.can_be_reached):
        return f"{target.name} is {'slain' if status.fate == 'slain' else 'out of the fight'}."
    if deed.does == "hand":
        own = carried(doer, deed.item, fight.tables)
        if not own or own.count < deed.count:
            return f"{doer.name} has {own.count if own else 'none'} of those to hand over."
    if deed.does == "bind" and not status.bleeding:
        return f"{target.name} is not bleeding."
    if deed.does == "subdue" and target.sheet.has("undead"):
        return f"{target.name} is undead, and only the living can be subdued."
    if deed.does in ("subdue", "parley") and are_comrades(doer, target):
        return f"{doer.name} and {target.name} are on the same side."
    return f"{doer.name} cannot be its own target." if deed.aim == "foe" and target is doer else ""


def recipients(fight: Fight, deed: Deed, doers: list[Combatant]) -> list[Combatant]:
    """Whom the referee could name for it, the likeliest first."""
    doer, own = doers[0], {one.id for one in doers}
    others = [one for one in fight.state.in_order() if one.id not in own]
    found = [one for one in others if not unfit(fight, deed, doer, one)]
    found = fight.ground.nearest_first(doer, found)
    if deed.does == "burn":
        return [one for one in found if one.sheet.has("regenerate")] or found
    if deed.aim != "foe":
        return sorted(found, key=lambda one: (not are_comrades(doer, one), one.able))
    found = [one for one in found if not are_comrades(doer, one)]
    engaged = {foe for one in doers for foe in one.foes}
    if deed.attack == "blow" and engaged:
        return [one for one in found if one.id in engaged]
    return sorted(found, key=lambda one: (not are_enemies(fight.state, doer, one), not one.able))


def throwing_range(fight: Fight) -> float:
    return fight.tables.missiles[THROWN_AS].ranges[-1]


def is_in_reach(fight: Fight, deed: Deed, doer: Combatant, target: Combatant) -> bool:
    """As things stand. One who helps a friend may walk a move to do it."""
    if fight.state.progress.outcome or (is_open(deed) and deed.aim in ("nobody", "foe")):
        return True
    distance = fight.ground.distance(doer, target)
    if deed.attack == "throw":
        return distance <= throwing_range(fight)
    if deed.attack == "blow":
        near = distance <= fight.state.options.melee_range
        return bool(doer.pair_with(target.id)) or (near and not _waits_for_room(fight, doer))
    if deed.aim in ("nobody", "foe") or distance <= A_RANK:
        return True
    return fight.ground.approach(fight.in_sight(doer)).can_walk_to(doer, target)


def _waits_for_room(fight: Fight, doer: Combatant) -> bool:
    if doer.pairs or fight.state.options.frontage == "open":
        return False
    return Room(fight.state, camp(doer)).is_full(camp(doer))


def targets_in_reach(fight: Fight, attempt: Attempt, doer: Combatant) -> list[Combatant]:
    """Of those that it named: its own foes, then the nearest. A throw avoids others' melees."""
    deed = attempt.deed
    named = (fight.combatants[who] for who in attempt.targets if who in fight.combatants)
    found = [
        target
        for target in named
        if not unfit(fight, deed, doer, target) and is_in_reach(fight, deed, doer, target)
    ]
    found = fight.ground.nearest_first(doer, found)
    if deed.attack == "throw":
        found = sorted(found, key=lambda target: bool(target.pairs))
    return sorted(found, key=lambda target: not doer.pair_with(target.id))


def walk_needed(fight: Fight, deed: Deed, doer: Combatant, target: Combatant) -> float:
    """In inches, before it can throw or help."""
    distance = fight.ground.distance(doer, target)
    if deed.attack == "throw":
        return 0 if doer.pairs else max(distance - throwing_range(fight), 0)
    return distance if deed.aim != "foe" and distance > A_RANK else 0


def walk_to(fight: Fight, doer: Combatant, target: Combatant) -> None:
    if fight.ground.distance(doer, target) > A_RANK:
        approach, there = fight.ground.approach(fight.in_sight(doer)), target.status.position
        leave_melee(fight, doer.id)
        fight.place(doer.id, there, approach.lean(doer, doer.status.position, there))
        fight.set_deeds(doer.id, moved=True)
        fight.record(Moved((Move(doer.id, "move", doer.status.position, there, toward=target.id),)))
