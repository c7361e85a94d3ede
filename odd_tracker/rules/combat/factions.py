"""Factions form, change their stance, and fall out."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from typing import Literal

from odd_tracker.domain import limits
from odd_tracker.domain.changes import SetFactions, SetSheet
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import PARTY, Camp, are_comrades, are_enemies, camp, hostile_camps
from odd_tracker.domain.faction import Faction, Stance
from odd_tracker.domain.facts import Feuded, TookStance
from odd_tracker.domain.nouns import plural, singular
from odd_tracker.domain.record import Refusal, replace
from odd_tracker.domain.tables import spelling
from odd_tracker.rules.combat.harm import part
from odd_tracker.rules.fight import Fight, ids

Cause = Literal["ruling", "reaction", "attacked", "attacks"]


def members(fight: Fight, name: Camp) -> list[Combatant]:
    """Those who are in the fight, or still to come."""
    return [one for one in fight.combatants.values() if camp(one) == name and one.in_play]


def find_faction(fight: Fight, name: str) -> Faction | None:
    key = spelling(singular(name)) or name
    named = (
        one for one in fight.state.factions if (spelling(singular(one.name)) or one.name) == key
    )
    return next(named, None)


def put_faction(fight: Fight, faction: Faction) -> None:
    factions = {one.name: one for one in fight.state.factions} | {faction.name: faction}
    if len(factions) > limits.FACTIONS:
        raise Refusal(f"An encounter holds {limits.FACTIONS} factions at most.")
    if (new := tuple(factions.values())) != fight.state.factions:
        fight.change(SetFactions(new))
        fight.shaken = True


def split_off(fight: Fight, old: str, name: str) -> Faction:
    """A new faction that has the stance and the enemies of an old one."""
    former = fight.state.faction(old)
    listing = (one.name for one in fight.state.factions if old in one.enemies)
    faction = replace(former, name=name, enemies=tuple(dict.fromkeys((*former.enemies, *listing))))
    put_faction(fight, faction)
    return faction


def bands(fight: Fight, chosen: Sequence[Combatant]) -> list[Faction]:
    """The factions of those chosen. Any who are not the whole of a named one become their own."""
    by_faction: dict[str, list[Combatant]] = {}
    for one in chosen:
        if one.side == "party":
            raise Refusal(f"{one.name} is on the party's side, which has no factions.")
        by_faction.setdefault(one.sheet.faction, []).append(one)
    found = []
    for name, some in by_faction.items():
        leaving = set(ids(some))
        if name and set(ids(members(fight, name))) <= leaving:
            found.append(fight.state.faction(name))
            continue
        found.append(split_off(fight, name, _name_for(fight, some)))
        groups = {one.sheet.group for one in some}
        stay = {one.sheet.group for one in members(fight, name) if one.id not in leaving}
        # A whole group takes its fallen along.
        fallen = [
            one
            for one in fight.combatants.values()
            if camp(one) == name and not one.in_play and one.sheet.group in groups - stay
        ]
        for one in (*some, *fallen):
            fight.change(SetSheet(one.id, replace(one.sheet, faction=found[-1].name)))
    return found


def _name_for(fight: Fight, some: Sequence[Combatant]) -> str:
    kind = Counter(one.sheet.kind or one.name for one in some).most_common(1)[0][0]
    name = some[0].name if len(some) == 1 else plural(kind)
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(one for one in names if spelling(one) != PARTY and not find_faction(fight, one))


def take_stance(fight: Fight, faction: Faction, stance: Stance, why: Cause) -> None:
    if faction.stance == stance:
        return
    before = fight.state.factions
    was_hostile = faction.was_hostile or (faction.stance == "hostile" and fight.round > 0)
    put_faction(fight, replace(faction, stance=stance, was_hostile=was_hostile))
    make_peace(fight, before)
    fallen = [one for one in fight.combatants.values() if camp(one) == faction.name]
    fight.record(TookStance(faction.name, ids(members(fight, faction.name) or fallen), stance, why))


def set_feud(fight: Fight, one: str, other: str, enemies: bool) -> None:
    before = fight.state.factions
    for name, foe in ((one, other), (other, one)):
        if name:
            faction = fight.state.faction(name)
            others = tuple(listed for listed in faction.enemies if listed != foe)
            put_faction(fight, replace(faction, enemies=(*others, foe) if enemies else others))
    make_peace(fight, before)


def make_peace(fight: Fight, before: tuple[Faction, ...]) -> None:
    """Parts those who are no longer enemies, and ends their orders against each other."""
    for who in list(fight.combatants):
        one = fight.combatants[who]
        hostile = hostile_camps(fight.state.factions, camp(one))
        for foe in one.foes:
            if camp(fight.combatants[foe]) not in hostile:
                part(fight, who, foe)
        if not (former := hostile_camps(before, camp(one)) - hostile):
            continue
        order, move = one.status.order, one.deeds.move
        if order and (left := _not_in(fight, order.targets, former)) != order.targets:
            fight.set_status(who, order=replace(order, targets=left) if left else None)
        if move and (left := _not_in(fight, move.foes, former)) != move.foes:
            fight.set_deeds(who, move=replace(move, foes=left))


def _not_in(fight: Fight, who: tuple[int, ...], camps: frozenset[Camp]) -> tuple[int, ...]:
    return tuple(k for k in who if (one := fight.combatants.get(k)) and camp(one) not in camps)


def provoke(fight: Fight, attacker: int, victim: int) -> None:
    """Whoever attacks one who was not its enemy makes enemies of their two camps."""
    one, other = fight.combatants[attacker], fight.combatants[victim]
    if are_comrades(one, other) or are_enemies(fight.state, one, other):
        return
    if camp(one) == PARTY:
        take_stance(fight, fight.state.faction(camp(other)), "hostile", "attacked")
    elif camp(other) == PARTY:
        take_stance(fight, fight.state.faction(camp(one)), "hostile", "attacks")
    else:
        set_feud(fight, camp(one), camp(other), True)
        wronged, attackers = (ids(members(fight, camp(own))) for own in (other, one))
        fight.record(Feuded(wronged or (victim,), attackers or (attacker,), provoked=True))
