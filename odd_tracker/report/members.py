"""Words for those who are not in a fight: members of the party, and bestiary entries."""

from collections.abc import Sequence

from odd_tracker.domain.fields import CHARACTER_FIELDS, FIELDS, show_calling, show_spells
from odd_tracker.domain.party import Member
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.tables import Tables


def condition(member: Member) -> str:
    """Such as "2 of 7 hp, Sleep spent". Empty for one who is whole and rested."""
    parts = [
        f"{member.hp} of {member.sheet.hp} hp" * bool(member.wounds),
        f"{show_spells(member.spent)} spent" * bool(member.spent),
    ]
    return member.lost or ", ".join(filter(None, parts))


def carried_on(before: Sequence[Member], after: Sequence[Member]) -> str:
    """What a fight changed, member by member."""
    told, earlier = [], {one.id: one for one in before}
    for new in after:
        old = earlier.get(new.id, Member(new.sheet))
        parts = [
            (condition(new) or "unhurt") * (condition(new) != condition(old)),
            f"now level {new.sheet.power_level}" * (new.sheet.power_level != old.sheet.power_level),
            f"{new.experience - old.experience:+,} XP" * (new.experience != old.experience),
        ]
        if new.sheet.items != old.sheet.items:
            parts.append(f"now has {FIELDS['items'].show(new.sheet) or 'no items'}")
        if any(parts):
            told.append(f"{new.sheet.name} {', '.join(filter(None, parts))}")
    return "; ".join(told)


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
    keys = ["missile", "damage", "magic armor", "morale", "traits", "spells", "items"]
    keys += [*CHARACTER_FIELDS, "disguise", "notes"]
    return [("Weapons", ", ".join(arms)), *((FIELDS[k].title, FIELDS[k].show(sheet)) for k in keys)]
