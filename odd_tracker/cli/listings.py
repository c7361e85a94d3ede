"""The items of `roster` and `matchups`. Their keys are part of the public surface."""

from collections.abc import Sequence
from typing import Any

from odd_tracker.cli.source import Source
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.sheet import OTHER, SIDES
from odd_tracker.model.encounter import Encounter

Item = dict[str, Any]

_HEADINGS = {
    "name": "Name",
    "side": "Side",
    "hd": "HD",
    "hp": "HP",
    "ac": "AC",
    "move": "Move",
    "weapon": "Weapon",
    "weapon_class": "Class",
    "missiles": "Missiles",
}


def roster_items(source: Source) -> list[Item]:
    weapons = source.encounter.tables.weapons

    def item(one: Combatant) -> Item:
        sheet = one.sheet
        return {
            "id": one.id,
            "name": one.name,
            "side": one.side,
            "player": sheet.player,
            "class": sheet.character_class,
            "level": sheet.level or None,
            "hd": str(sheet.hit_dice),
            "hp": sheet.hp if source.reading else one.status.hp,
            "ac": sheet.ac,
            "move": int(sheet.move) if sheet.move == int(sheet.move) else sheet.move,
            "weapon": one.weapon.name,
            "weapon_class": weapons[one.weapon.name].weapon_class,
            "missiles": [arm.name for arm in one.missiles],
            "traits": [str(trait) for trait in sheet.traits],
            "fate": one.status.fate,
        }

    return [item(one) for one in source.encounter.state.combatants.values()]


def roster_text(items: list[Item], guesses: Sequence[str], problems: Sequence[str]) -> str:
    rows = [list(_HEADINGS.values())] + [[_cell(item[key]) for key in _HEADINGS] for item in items]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    for heading, notes in (("Guessed:", guesses), ("Could not read:", problems)):
        if notes:
            lines += ["", heading, *(f"  {note}" for note in notes)]
    return "\n".join(lines)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(value)
    return "-" if value is None else str(value)


def matchup_items(encounter: Encounter) -> list[Item]:
    """Everyone who is fighting or in reserve, against each such enemy."""
    state = encounter.state
    standing = [one for one in state.in_order() if one.status.fate in ("fighting", "reserve")]
    sides = {side: [one for one in standing if one.side == side] for side in SIDES}

    def item(striker: Combatant, target: Combatant) -> Item:
        found = encounter.matchup(striker.id, target.id)
        return {
            "striker": striker.name,
            "target": target.name,
            "striker_id": striker.id,
            "target_id": target.id,
            "kind": found.kind,
            "needs": [attack.need for attack in found.attacks],
            "fantastic_strike": found.fantastic_strike.need if found.fantastic_strike else None,
            "first_blow": {
                "opening": state.sheet(found.opening.first.who).name,
                "later": state.sheet(found.later.first.who).name,
            },
        }

    return [item(striker, target) for striker in standing for target in sides[OTHER[striker.side]]]
