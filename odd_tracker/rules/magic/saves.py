"""Saving throws."""

from odd_tracker.domain.attack import Modifier, SavingThrow
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.power import Save
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.combat.capability import profile


def saving_throw(
    one: Combatant, save: Save, tables: Tables, modifiers: tuple[Modifier, ...] = ()
) -> SavingThrow:
    """Monsters save as fighting-men of their hit dice, and one of two classes as the better."""
    sheet, each = one.sheet, []
    higher = max([0, *(rule.save_levels for rule in profile(sheet, tables).traits.values())])
    for character_class, level in (sheet.levels or {"fighting-man": sheet.power_level}).items():
        rows = tables.saves[character_class]
        row = next((row for row in reversed(rows) if row.lowest <= level + higher), rows[0])
        levels = f"{row.lowest}-{row.highest}" if row.highest else f"{row.lowest}+"
        each.append((row.needs[save], f"{character_class} {levels}"))
    base, title = min(each)
    modifiers += tuple(Modifier(b.name, b.saves, "standing") for b in sheet.bonuses if b.saves)
    modifiers += tuple(Modifier(e.name, e.saves, "effect") for e in one.status.effects if e.saves)
    need = base - sum(modifier.value for modifier in modifiers)
    return SavingThrow(one.id, title, base, need, modifiers, higher)
