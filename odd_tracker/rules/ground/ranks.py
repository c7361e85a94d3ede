"""The order of those on the line: who screens whom, and which way is open.

Enemies in contact share a place. Their `lean` then keeps which is on which side: one who comes up
leans farther out than every enemy there. A lean of 0 is toward the rear of its own side.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.sheet import Side
from odd_tracker.rules.ground.protocol import Spot

REARWARD: dict[Side, int] = {"party": -1, "foes": 1}


def lean_of(one: Combatant) -> int:
    return one.status.lean or REARWARD[one.status.side]


def rear_of(one: Combatant) -> int:
    return 1 if lean_of(one) > 0 else -1


def away_from(one: Combatant, other: Combatant) -> int:
    gap = one.status.position - other.status.position or lean_of(one) - lean_of(other)
    return rear_of(one) if not gap else 1 if gap > 0 else -1


def either_way(places: Sequence[Spot], here: Spot) -> Sequence[Spot]:
    index = bisect_left(places, here)
    return places[max(0, index - 1) : index + 1]


class Ranks:
    """A nearer rank screens the rest."""

    def __init__(self, enemies: Iterable[Combatant]) -> None:
        self._ranks: dict[Spot, list[Combatant]] = {}
        for foe in enemies:
            self._ranks.setdefault(self.place(foe), []).append(foe)
        self._places = sorted(self._ranks)
        self._flanks: dict[Spot, tuple[Combatant, Combatant]] = {}

    def place(self, one: Combatant) -> Spot:
        return one.status.position

    def rank(self, place: Spot) -> list[Combatant]:
        return self._ranks[place]

    def facing(self, one: Combatant) -> list[Spot]:
        here = self.place(one)
        if here in self._ranks:
            return [here]
        return sorted(either_way(self._places, here), key=lambda rank: abs(rank - here))

    def is_screened(self, one: Combatant, foe: Combatant) -> bool:
        here, there = self.place(one), self.place(foe)
        if here in self._ranks:
            return there != here
        return any(min(here, there) < rank < max(here, there) for rank in self.facing(one))

    def gap(self, one: Combatant, rank: Spot) -> float:
        return round(abs(rank - self.place(one)), 4)

    def _outermost(self, place: Spot, direction: int) -> Combatant:
        if place not in self._flanks:
            rank = self._ranks[place]
            self._flanks[place] = (min(rank, key=lean_of), max(rank, key=lean_of))
        return self._flanks[place][direction > 0]

    def _next(self, one: Combatant, direction: int) -> Spot | None:
        """The nearest enemy's place that way, which may be its own."""
        here, places = one.status.position, self._places
        if here in self._ranks and away_from(one, self._outermost(here, direction)) != direction:
            return here
        index = bisect_right(places, here) if direction > 0 else bisect_left(places, here) - 1
        return places[index] if 0 <= index < len(places) else None

    def reach(self, one: Combatant, to: Spot, extra: float = 0) -> Spot:
        start, move = one.status.position, one.move + extra
        end = min(max(to, start - move), start + move)
        stop = self._next(one, 1 if end > start else -1)
        if stop is not None and abs(stop - start) < abs(end - start):
            end = stop
        return round(end, 4)

    def can_walk_to(self, one: Combatant, other: Combatant) -> bool:
        there = other.status.position
        return self.reach(one, there) == round(there, 4)

    def is_hemmed_in(self, one: Combatant) -> bool:
        return self._next(one, -1) is not None and self._next(one, 1) is not None

    def retreat(self, one: Combatant, clear: float) -> Spot:
        here, low, high = one.status.position, self._next(one, -1), self._next(one, 1)
        if low is not None and high is not None:
            return (low + high) / 2 if high - low > 2 * clear else here
        direction = 1 if low is not None else -1 if high is not None else rear_of(one)
        return here + direction * one.move

    def lean(self, one: Combatant, start: Spot, end: Spot) -> int:
        if start == end:
            return one.status.lean
        if end not in self._ranks:
            return 0
        side = 1 if start > end else -1
        lean = side * max(1, 1 + side * lean_of(self._outermost(end, side)))
        return 0 if lean == REARWARD[one.side] else lean

    def short_of(self, one: Combatant, rank: Spot, inches: float) -> Spot:
        return rank + away_from(one, self._ranks[rank][0]) * inches

    def toward(self, one: Combatant, foe: Combatant, inches: float) -> Spot:
        return one.status.position - away_from(one, foe) * inches
