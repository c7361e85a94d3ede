"""Saving throws."""

from odd_tracker.domain.attack import Modifier, SavingThrow
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.power import Save
from odd_tracker.domain.tables import Tables
from odd_tracker.rules.combat.capability import profile


def saving_throw(
    one: Combatant, save: Save, tables: Tables, modifiers: tuple[Modifier, ...] = ()
) -> SavingThrow:
    """Monsters save as fighting-men of their hit dice."""
    character_class = one.sheet.character_class or "fighting-man"
    rows = tables.saves[character_class]
    higher = max([0, *(rule.save_levels for rule in profile(one.sheet, tables).traits.values())])
    level = one.sheet.power_level + higher
    row = next((row for row in reversed(rows) if row.lowest <= level), rows[0])
    levels = f"{row.lowest}-{row.highest}" if row.highest else f"{row.lowest}+"
    modifiers += tuple(Modifier(e.name, e.saves, "effect") for e in one.status.effects if e.saves)
    base = row.needs[save]
    need = base - sum(modifier.value for modifier in modifiers)
    return SavingThrow(one.id, f"{character_class} {levels}", base, need, modifiers, higher)
