"""The items of `roster`, `matchups` and `forecast`. Their keys are part of the public surface."""

from collections.abc import Sequence
from typing import Any

from odd_tracker.cli.source import Source
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.forecast import Tally
from odd_tracker.domain.sheet import OTHER, SIDES
from odd_tracker.domain.state import State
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


def forecast_item(state: State, tally: Tally, seed: int) -> Item:
    fights, won = tally.fights, tally.outcomes
    counts = {"party_wins": won["party"], "foes_win": won["foes"], "undecided": tally.undecided}
    losses = sorted(tally.losses.items())
    return {
        "fights": fights,
        "seed": seed,
        **{key: count / fights for key, count in counts.items()},
        "drawn": won["draw"] / fights,
        "margins": {key: round(tally.margin(count), 6) for key, count in counts.items()},
        "mean_rounds": tally.mean_rounds,
        "rounds": {rounds: count / fights for rounds, count in sorted(tally.lengths.items())},
        "losses": {
            side: {lost: count / fights for (own, lost), count in losses if own == side}
            for side in SIDES
        },
        "combatants": [
            {
                "id": one.id,
                "name": one.name,
                "side": one.sheet.side,
                "slain": tally.slain[one.id] / fights,
                "out": tally.out[one.id] / fights,
            }
            for one in state.combatants.values()
        ],
    }
