"""Saving throws."""

from odd_tracker.domain.attack import Modifier, SavingThrow
from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.power import Save
from odd_tracker.domain.tables import Tables


def saving_throw(
    one: Combatant, save: Save, tables: Tables, modifiers: tuple[Modifier, ...] = ()
) -> SavingThrow:
    """Monsters save as fighting-men of their hit dice."""
    character_class = one.sheet.character_class or "fighting-man"
    rows = tables.saves[character_class]
    row = next((row for row in reversed(rows) if row.lowest <= one.sheet.power_level), rows[0])
    levels = f"{row.lowest}-{row.highest}" if row.highest else f"{row.lowest}+"
    modifiers += tuple(Modifier(e.name, e.saves) for e in one.status.effects if e.saves)
    base = row.needs[save]
    need = base - sum(modifier.value for modifier in modifiers)
    return SavingThrow(one.id, f"{character_class} {levels}", base, need, modifiers)
