"""A cleric against the undead."""

from odd_tracker.domain.combatant import Combatant, Fate
from odd_tracker.domain.dice import TWO_D6, Throw
from odd_tracker.domain.facts import PowerRoll, Result
from odd_tracker.rules.combat.harm import seal_fate
from odd_tracker.rules.fight import Fight


def _cell(fight: Fight, cleric: Combatant | None, undead: Combatant) -> tuple[str, str]:
    """The row of its name, or else of its hit dice, and the cell for the cleric's level."""
    table, sheet = fight.tables.turning, undead.sheet
    rows = list(table)
    by_hit_dice = rows[min(len(rows) - 1, int(sheet.hit_dice.rank[0]))]
    name = (sheet.kind or sheet.name).lower()
    row = next((row for row in rows if row in name), by_hit_dice)
    level = cleric.sheet.power_level if cleric else 1
    return row, table[row][min(level, len(table[row])) - 1]


def turning_cells(fight: Fight, cleric: Combatant | None, undead: list[Combatant]) -> set[str]:
    """Those that give it any chance."""
    return {_cell(fight, cleric, one)[1] for one in undead} - {"N"}


def turning_throws(
    fight: Fight, cleric: Combatant | None, undead: list[Combatant]
) -> tuple[Throw, ...]:
    cells = turning_cells(fight, cleric, undead)
    return (TWO_D6,) * (bool(cells) + any(cell.isdigit() for cell in cells))


def turning_need(fight: Fight, cleric: Combatant, undead: list[Combatant]) -> int | None:
    cells = [_cell(fight, cleric, one)[1] for one in undead]
    return min((int(cell) for cell in cells if cell.isdigit()), default=None)


def turn(
    fight: Fight, cleric: Combatant | None, undead: list[Combatant], rolls: list[PowerRoll]
) -> tuple[Result, ...]:
    """One roll serves against every kind present, and 2d6 of the weakest are affected."""
    cells = {one.id: _cell(fight, cleric, one) for one in undead}
    attempt = None
    for row, cell in dict.fromkeys(cells.values()):
        if cell.isdigit():
            attempt = attempt or fight.roll(TWO_D6)
            rolls.append(PowerRoll("turning", TWO_D6, attempt, int(cell), row))
    fates: dict[int, Fate] = {}
    for one in sorted(undead, key=lambda one: one.sheet.hit_dice.rank):
        cell = cells[one.id][1]
        if cell in ("T", "D") or (attempt and cell.isdigit() and attempt.natural >= int(cell)):
            fates[one.id] = "slain" if cell == "D" else "fled"
    if not fates:
        return ()
    number = fight.roll(TWO_D6)
    rolls.append(PowerRoll("affected", TWO_D6, number))
    affected = list(fates.items())[: number.natural]
    for who, fate in affected:
        seal_fate(fight, who, fate)
    return tuple(Result(who, fate=fate) for who, fate in affected)
