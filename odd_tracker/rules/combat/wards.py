"""Traits that stop or lessen damage."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.power import Power
from odd_tracker.domain.sheet import Arm
from odd_tracker.rules.combat.capability import profile
from odd_tracker.rules.fight import Fight

# The trait that applies, and the share of the damage that it lets through.
Ward = tuple[str, float]
NO_WARD: Ward = ("", 1)


def weapon_ward(
    fight: Fight, striker: Combatant, target: Combatant, arm: Arm, missile: bool
) -> Ward:
    if missile and target.status.effects and not (arm.magic or arm.quality == "magic"):
        for effect in target.status.effects:
            if effect.missile_proof and not profile(striker.sheet, fight.tables).fantastic:
                return effect.name, 0
    if not target.sheet.traits or not (traits := profile(target.sheet, fight.tables).wards):
        return NO_WARD
    natures = {"fire" if arm.quality == "flaming" else arm.quality, "magic" if arm.magic else None}
    sources = {"weapons", striker.sheet.column}
    found = NO_WARD
    for trait in traits:
        if trait.harmed_by and (missile or not trait.missiles_only):
            if not trait.harmed_by & natures:
                return trait.name, 0
        elif trait.halves & sources and "fire" not in natures:
            found = trait.name, 0.5
    return found


def power_ward(fight: Fight, power: Power, target: Combatant, by_referee: bool) -> Ward:
    if by_referee and not power.element:
        return NO_WARD
    natures = {power.element, "" if power.kind == "innate" else "magic"}
    for trait in profile(target.sheet, fight.tables).traits.values():
        unharmed = trait.harmed_by and not trait.missiles_only and not trait.harmed_by & natures
        if unharmed or power.element in trait.immune:
            return trait.name, 0
    return NO_WARD


def lessened(damage: int, share: float) -> int:
    """What gets through at all deals at least 1."""
    return max(1, int(damage * share)) if share else 0
