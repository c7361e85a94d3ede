"""The referee's own table, where the figures keep the distances and anyone can reach anyone.

Places are still kept, roughly: enough for a return to the guided way.
"""

from collections.abc import Iterable, Sequence

from odd_tracker.domain.combatant import Combatant, Move
from odd_tracker.domain.state import State
from odd_tracker.rules.ground.line import Line, Ranks
from odd_tracker.rules.ground.protocol import Approach, Spot


class Unmeasured(Line):
    measured = False

    def distance(self, one: Combatant, other: Combatant) -> float:
        return 0

    def approach(self, enemies: Iterable[Combatant]) -> Approach:
        return _OneRank(enemies)

    def arrival(self, mover: Combatant, move: Move, foes: Sequence[Combatant]) -> Spot | None:
        return foes[0].status.position if foes else super().arrival(mover, move, foes)

    def ranges(self, state: State) -> dict[int, float]:
        return {}


class _OneRank(Ranks):
    def place(self, one: Combatant) -> Spot:
        return 0

    def reach(self, one: Combatant, to: Spot) -> Spot:
        return one.status.position
