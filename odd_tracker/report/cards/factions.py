"""A faction's heading in the combatant table."""

from odd_tracker.domain.enmity import PARTY
from odd_tracker.domain.state import State
from odd_tracker.report import words


def faction_title(name: str) -> str:
    return words.capital(name) or words.SIDE_TITLES["foes"]


def faction_standing(state: State, name: str) -> str:
    """Its stance, and the factions that it has a feud with."""
    if name == PARTY:
        return "the party"
    own = state.faction(name)
    feuds = [*own.enemies, *(other.name for other in state.factions if name in other.enemies)]
    if not feuds:
        return own.stance
    titles = [faction_title(one) for one in dict.fromkeys(feuds)]
    return f"{own.stance} · enemy of {words.joined(titles)}"
