"""Whether there is room to fight: the frontage, and how many can reach one."""

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.enmity import Camp, camp
from odd_tracker.domain.state import State

MOST_ON_ONE = 6
A_RANK = 1  # inches from one rank to the next


class Room:
    """As one camp moves. Each melee that is planned takes up some."""

    def __init__(self, state: State, moving: Camp) -> None:
        self._everyone, self._moving = state.combatants, moving
        # The hidden and the helpless take up room too.
        self._opponents: dict[int, int] = {}
        self._engaged: dict[Camp, int] = {moving: 0}
        for one in state.combatants.values():
            if one.pairs:
                self._opponents[one.id] = len(one.pairs)
                self._engaged[camp(one)] = self._engaged.get(camp(one), 0) + 1
        frontage = state.options.frontage
        self._frontage = None if frontage == "open" else frontage

    @property
    def engaged(self) -> int:
        """How many of the moving camp are in melee."""
        return self._engaged[self._moving]

    def is_full(self, own: Camp) -> bool:
        return self._frontage is not None and self._engaged.get(own, 0) >= self._frontage

    def admits(self, one: Combatant) -> bool:
        return bool(one.pairs) or not self.is_full(self._moving)

    def is_open(self, foe: int) -> bool:
        if opponents := self._opponents.get(foe, 0):
            return opponents < MOST_ON_ONE
        return self._frontage is None or not self.is_full(camp(self._everyone[foe]))

    def opponents(self, foe: int) -> int:
        return self._opponents.get(foe, 0)

    def enter(self, one: Combatant) -> None:
        self._engaged[self._moving] += not one.pairs

    def beset(self, foe: int) -> None:
        if foe not in self._opponents:
            own = camp(self._everyone[foe])
            self._engaged[own] = self._engaged.get(own, 0) + 1
        self._opponents[foe] = self.opponents(foe) + 1
