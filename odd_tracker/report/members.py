"""Words for those who are not in a fight: members of the party, and bestiary entries."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.fields import CHARACTER_FIELDS, FIELDS, show_calling, show_spells
from odd_tracker.domain.record import replace
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.tables import Tables


def condition(one: Combatant) -> str:
    """Such as "2 of 7 hp, Sleep spent". Empty for one who is whole and rested."""
    status, parts = one.status, []
    if status.hp < status.max_hp:
        parts.append(f"{max(status.hp, 0)} of {status.max_hp} hp")
    if status.spent:
        parts.append(f"{show_spells(status.spent)} spent")
    return ", ".join(parts)


def is_named(campaign: str) -> bool:
    """One who has never named a campaign has only "the party"."""
    return campaign.casefold() != "the party"


def party_of(campaign: str) -> str:
    return f"the party of {campaign}" if is_named(campaign) else "the party"


def figures(sheet: Sheet) -> list[str]:
    """Such as: HD 4+1, AC 5, move 9"."""
    classed = [show_calling(sheet)] if sheet.character_class else []
    points = [f"{sheet.hp} hp"] if sheet.hp else []
    return [*classed, f"HD {sheet.hit_dice}", *points, f"AC {sheet.ac}", f'move {sheet.move:g}"']


def particulars(sheet: Sheet, tables: Tables) -> list[tuple[str, str]]:
    """The rest of a stat card, each with its title."""
    arms = [
        f"{arm} (class {tables.weapons[arm.name].weapon_class})"
        if arm.name in tables.weapons
        else str(arm)
        for arm in sheet.weapons
    ]
    sheet = replace(sheet, items=tuple(item for item in sheet.items if item.count))
    keys = ["missile", "damage", "magic armor", "morale", "traits", "spells", "items"]
    keys += [*CHARACTER_FIELDS, "disguise", "notes"]
    return [("Weapons", ", ".join(arms)), *((FIELDS[k].title, FIELDS[k].show(sheet)) for k in keys)]
