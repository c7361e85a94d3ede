"""Whether there is room to fight: the frontage, and how many can reach one."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import Camp, camp
from odd_tracker.domain.state import State

MOST_ON_ONE = 6


class Room:
    """As one camp moves. Each melee that is planned takes up some."""

    def __init__(self, state: State, moving: Camp) -> None:
        # The hidden and the helpless take up room too.
        engaged = [one for one in state.combatants.values() if one.pairs]
        self._opponents = {one.id: len(one.pairs) for one in engaged if camp(one) != moving}
        self._enemies_engaged = len(self._opponents)
        self.engaged = len(engaged) - self._enemies_engaged
        frontage = state.options.frontage
        self._frontage = len(state.combatants) if frontage == "open" else frontage

    def admits(self, one: Combatant) -> bool:
        return bool(one.pairs) or self.engaged < self._frontage

    def is_open(self, foe: int) -> bool:
        opponents = self._opponents.get(foe, 0)
        return opponents < MOST_ON_ONE and (opponents > 0 or self._enemies_engaged < self._frontage)

    def opponents(self, foe: int) -> int:
        return self._opponents.get(foe, 0)

    def enter(self, one: Combatant) -> None:
        self.engaged += not one.pairs

    def beset(self, foe: int) -> None:
        self._enemies_engaged += not self.opponents(foe)
        self._opponents[foe] = self.opponents(foe) + 1
