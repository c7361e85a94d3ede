"""The line that everyone stands on, in inches. The party's rear is toward minus."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence

from odd_tracker.domain.combatant import Combatant, Move
from odd_tracker.domain.enmity import Camp, camp, enemies_of
from odd_tracker.domain.sheet import Side
from odd_tracker.domain.state import State
from odd_tracker.rules.ground.protocol import Approach, Spot

_REARWARD: dict[Side, int] = {"party": -1, "foes": 1}


def _away_from(one: Combatant, other: Combatant) -> int:
    gap = one.status.position - other.status.position
    return _REARWARD[one.side] if not gap else 1 if gap > 0 else -1


def _apart(one: Combatant, other: Combatant) -> float:
    return round(abs(one.status.position - other.status.position), 4)


def _either_way(places: Sequence[Spot], here: Spot) -> Sequence[Spot]:
    index = bisect_left(places, here)
    return places[max(0, index - 1) : index + 1]


class Line:
    measured = True

    def distance(self, one: Combatant, other: Combatant) -> float:
        return round(abs(one.status.position - other.status.position), 4)

    def nearest_first(self, one: Combatant, others: Iterable[Combatant]) -> list[Combatant]:
        return sorted(others, key=lambda other: _apart(one, other))

    def crowd(self, pool: Sequence[Combatant], inches: float) -> list[Combatant]:
        centre = Counter(one.status.position for one in pool).most_common(1)[0][0]
        return [one for one in pool if abs(one.status.position - centre) <= inches]

    def approach(self, enemies: Iterable[Combatant]) -> Approach:
        return Ranks(enemies)

    def arrival(self, mover: Combatant, move: Move, foes: Sequence[Combatant]) -> Spot | None:
        # One whom the referee has placed elsewhere in the meantime stays there.
        on_its_way = move.end != move.start and mover.status.position == move.halfway
        return move.end if on_its_way else None

    def driven_back(self, one: Combatant, striker: Combatant) -> Spot:
        return round(one.status.position + _away_from(one, striker) * one.sheet.move, 4)

    def ahead(self, one: Combatant, inches: float) -> Spot:
        return one.status.position - _REARWARD[one.side] * inches

    def starting_place(self, state: State, side: Side) -> Spot:
        start = 0 if side == "party" else state.setup.distance
        if not state.progress.round:
            return start
        # Newcomers come up behind all who are on the field.
        places = [one.status.position for one in state.combatants.values() if one.able]
        return min([start, *places]) if side == "party" else max([start, *places])

    def behind(self, front: Spot, side: Side, inches: float) -> Spot:
        return round(front + _REARWARD[side] * inches, 4)

    def depths(self, comrades: Sequence[Combatant]) -> dict[int, float]:
        back = {one.id: one.status.position * _REARWARD[one.sheet.side] for one in comrades}
        front = min(back.values(), default=0)
        return {who: round(along - front, 2) for who, along in back.items()}

    def set_apart(self, state: State, inches: float) -> dict[int, Spot]:
        return {
            one.id: round(one.status.position + inches - state.setup.distance, 4)
            for one in state.combatants.values()
            if one.sheet.side == "foes"
        }

    def ranges(self, state: State) -> dict[int, float]:
        enemies: dict[Camp, list[Spot]] = {}
        found = {}
        for one in state.combatants.values():
            if camp(one) not in enemies:
                places = {foe.status.position for foe in enemies_of(state, one) if foe.present}
                enemies[camp(one)] = sorted(places)
            here = one.status.position
            if one.present and (near := _either_way(enemies[camp(one)], here)):
                found[one.id] = min(abs(place - here) for place in near)
        return found


class Ranks:
    """A nearer rank screens the rest."""

    def __init__(self, enemies: Iterable[Combatant]) -> None:
        self._ranks: dict[Spot, list[Combatant]] = {}
        for foe in enemies:
            self._ranks.setdefault(self.place(foe), []).append(foe)
        self._places = sorted(self._ranks)

    def place(self, one: Combatant) -> Spot:
        return one.status.position

    def rank(self, place: Spot) -> list[Combatant]:
        return self._ranks[place]

    def facing(self, one: Combatant) -> list[Spot]:
        here = self.place(one)
        if here in self._ranks:
            return [here]
        return sorted(_either_way(self._places, here), key=lambda rank: abs(rank - here))

    def is_screened(self, one: Combatant, foe: Combatant) -> bool:
        here, there = self.place(one), self.place(foe)
        if here in self._ranks:
            return there != here
        return any(min(here, there) < rank < max(here, there) for rank in self.facing(one))

    def gap(self, one: Combatant, rank: Spot) -> float:
        return round(abs(rank - self.place(one)), 4)

    def reach(self, one: Combatant, to: Spot) -> Spot:
        start = one.status.position
        end = min(max(to, start - one.sheet.move), start + one.sheet.move)
        if start in self._ranks and (end - start) * _REARWARD[one.side] < 0:
            return start
        above, below = bisect_right(self._places, start), bisect_left(self._places, start)
        end = min([end, *self._places[above : above + 1]])
        return round(max([end, *self._places[max(0, below - 1) : below]]), 4)

    def short_of(self, one: Combatant, rank: Spot, inches: float) -> Spot:
        return rank + _away_from(one, self._ranks[rank][0]) * inches

    def toward(self, one: Combatant, foe: Combatant, inches: float) -> Spot:
        return one.status.position - _away_from(one, foe) * inches
