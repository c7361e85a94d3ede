"""Who is whose enemy. Nothing else decides it."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.state import State

# Those of one camp have the same enemies, so a horde's are worked out once.
Camp = str


def camp(one: Combatant) -> Camp:
    return one.status.side


def are_enemies(state: State, one: Combatant, other: Combatant) -> bool:
    return camp(one) != camp(other)


def are_comrades(one: Combatant, other: Combatant) -> bool:
    return camp(one) == camp(other)


def enemies_of(state: State, one: Combatant) -> list[Combatant]:
    """The fallen and the reserves too."""
    own = camp(one)
    return [other for other in state.combatants.values() if camp(other) != own]
