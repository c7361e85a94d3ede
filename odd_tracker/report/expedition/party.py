"""The cells of the party's table."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from odd_tracker.domain.campaign.lights import is_flame
from odd_tracker.domain.campaign.state import CampaignState, Member
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.nouns import singular
from odd_tracker.domain.sheet import Sheet
from odd_tracker.domain.tables import Tables
from odd_tracker.report import words
from odd_tracker.report.expedition import phrases


class Row(NamedTuple):
    who: int
    rank: str  # a dash for one who does not march
    name: str
    title: str  # such as "Hero"
    hit_points: str
    ac: str
    move: str  # or why it cannot
    spells: str
    carries: str
    experience: str
    effects: str
    warning: bool  # `move` says what is wrong
    absent: bool  # benched or lost


def rows(state: CampaignState, tables: Tables) -> list[Row]:
    """Those who march, from the front, then the benched, then the lost."""
    return [row(one, state, tables) for one in state.in_order()]


def row(one: Combatant, state: CampaignState, tables: Tables) -> Row:
    member, trouble = state.members[one.id], why_not_marching(one, state)
    absent = member.benched or bool(state.lost(one.id))
    return Row(
        one.id,
        "–" if absent else str(member.rank),
        one.name,
        title(one.sheet, tables),
        f"{one.status.hp} / {one.status.max_hp}",
        str(one.sheet.ac),
        trouble or words.distance(state.party, one.move),
        counted_spells(one.spells_left) or ("none" if one.sheet.spells else ""),
        carries(one, state),
        experience(one.sheet, member, tables),
        effects(one),
        bool(trouble),
        absent,
    )


def why_not_marching(one: Combatant, state: CampaignState) -> str:
    if lost := state.lost(one.id):
        return phrases.LOST[lost]
    if state.members[one.id].benched:
        return "benched"
    if one.status.fate == "down":
        return "bleeding" if one.status.bleeding else "down"
    return next((words.condition(own) for own in one.status.effects if own.disables), "")


def title(sheet: Sheet, tables: Tables) -> str:
    if sheet.has("prisoner"):
        return "Prisoner"
    if sheet.character_class:
        return "/".join(tables.class_level(*level).title for level in sheet.levels.items())
    return f"HD {sheet.hit_dice}" if sheet.player else "Hireling"


def experience(sheet: Sheet, member: Member, tables: Tables) -> str:
    """Such as "900 / 2,000", with what the next level takes.

    An elf has this after each class's letter, and first for the class in which it earns.
    """
    told = []
    for calling, level in sheet.levels.items():
        levels, points = tables.classes[calling], member.experience_as(sheet, calling)
        need = levels[level].experience if level < len(levels) else None
        letter = f"{calling[0].upper()} " if sheet.magic_level else ""
        told.append(f"{letter}{points:,}" + (f" / {need:,}" if need else ""))
    if member.earns_other:
        told.reverse()
    return "; ".join(told) or f"{member.experience:,}"


def counted_spells(spells: Iterable[str]) -> str:
    return ", ".join(phrases.supplies(count, name) for name, count in Counter(spells).items())


def carries(one: Combatant, state: CampaignState) -> str:
    """Such as "Finnigan, torch (lit), arrows ×17, oil"."""
    borne = state.party.combatants.get(one.status.carrying)
    found = [borne.name] if borne else []
    effect_names = (effect.name for effect in one.status.effects)
    lit = [name.lower() for name in effect_names if is_flame(name)]
    found += [f"{name} (lit)" for name in lit]
    for arm in one.missiles:
        if arm.count is not None:
            what = f"{phrases.ammunition(arm.name)}s" if "bow" in arm.name else arm.label
            found.append(f"{what} ×{arm.count:,}" if arm.count else f"no {what} left")
    for item in one.sheet.items:
        # A torch leaves the count as it is lit, but a lantern does not.
        burning = "lantern" in lit and singular(item.name).lower() == "lantern"
        if (count := item.count - 1 if burning else item.count) > 0:
            found.append(phrases.supplies(count, item.name))
    return ", ".join(found)


def effects(one: Combatant) -> str:
    """Such as "Haste (2 turns left), asleep"."""
    told = (
        phrases.short_name(own) + ("" if own.until is None else f" ({phrases.time_left(own)})")
        for own in one.status.effects
    )
    return ", ".join(dict.fromkeys(told))
