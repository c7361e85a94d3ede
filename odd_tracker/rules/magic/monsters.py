"""Monsters' powers: those that come with a hit, and breath."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.facts import Tried
from odd_tracker.domain.record import replace
from odd_tracker.domain.tables import TraitRule
from odd_tracker.rules.combat.capability import profile
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.magic.powers import work
from odd_tracker.rules.magic.targets import can_take


def comes_into_play(fight: Fight, who: int, trait: TraitRule) -> bool:
    if trait.dice is None:
        return True
    roll = fight.roll(trait.dice)
    fight.record(Tried(who, trait.name, trait.dice, trait.need, roll))
    return roll.natural + trait.dice.plus >= trait.need


def after_a_hit(fight: Fight, who: int, target: int) -> None:
    striker = fight.combatants[who]
    for own in striker.sheet.traits:
        trait = fight.tables.traits.get(own.name)
        if not (trait and trait.power and trait.trigger == "hit"):
            continue
        power = trait.power
        if power.drain and own.amount:
            power = replace(power, drain=own.amount)
        if can_take(fight, power, fight.combatants[target]) and comes_into_play(fight, who, trait):
            work(fight, striker, power, (target,))


def breaths(fight: Fight, one: Combatant) -> list[tuple[TraitRule, int | None]]:
    """Each with the uses that it has left today; None where there is no limit."""
    return [
        (
            trait,
            max(0, trait.uses - one.status.spent.count(trait.power.name)) if trait.uses else None,
        )
        for trait in profile(one.sheet, fight.tables).traits.values()
        if trait.trigger == "breath" and trait.power
    ]
