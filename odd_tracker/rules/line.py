"""The line that everyone stands on: who screens whom, and where there is room to fight."""

from bisect import bisect_left, bisect_right
from heapq import heapify, heappop, heappush

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.sheet import OTHER, Side
from odd_tracker.rules.capability import profile, series
from odd_tracker.rules.fight import Fight

MOST_ON_ONE = 6
REARWARD: dict[Side, int] = {"party": -1, "foes": 1}


def away_from(one: Combatant, other: Combatant) -> int:
    gap = one.status.position - other.status.position
    return REARWARD[one.side] if not gap else 1 if gap > 0 else -1


class Line:
    """The enemy's ranks as one side moves. Each melee that is planned takes up room."""

    def __init__(self, fight: Fight, side: Side) -> None:
        self._fight = fight
        self._side = side
        self.enemies = fight.in_sight(OTHER[side])
        self._opponents = {foe.id: len(foe.pairs) for foe in self.enemies}
        self._ranks: dict[float, list[tuple[int, int]]] = {}
        for foe in self.enemies:
            self._ranks.setdefault(self.place(foe), []).append((len(foe.pairs), foe.id))
        self._leaders = {place: rank[0][1] for place, rank in self._ranks.items()}
        for rank in self._ranks.values():
            heapify(rank)
        self._places = sorted(self._ranks)
        self.engaged = sum(1 for one in fight.standing(side) if one.pairs)
        self._enemies_engaged = sum(1 for count in self._opponents.values() if count)
        frontage = fight.state.options.frontage
        self._frontage = len(fight.combatants) if frontage == "open" else frontage

    def place(self, one: Combatant) -> float:
        """Where no distances are kept, everyone can reach everyone."""
        return one.status.position if self._fight.measured else 0

    def facing(self, place: float) -> list[float]:
        """The nearest rank each way, nearest first. These screen the rest."""
        if place in self._ranks:
            return [place]
        index = bisect_left(self._places, place)
        found = self._places[max(0, index - 1) : index + 1]
        return sorted(found, key=lambda rank: abs(rank - place))

    def leader(self, rank: float) -> Combatant:
        return self._fight.combatants[self._leaders[rank]]

    def reach(self, one: Combatant, to: float) -> float:
        """How far toward a place its move takes it, passing no enemy."""
        start = one.status.position
        end = min(max(to, start - one.sheet.move), start + one.sheet.move)
        if start in self._ranks and (end - start) * REARWARD[self._side] < 0:
            return start
        above, below = bisect_right(self._places, start), bisect_left(self._places, start)
        end = min([end, *self._places[above : above + 1]])
        return round(max([end, *self._places[max(0, below - 1) : below]]), 4)

    def has_room(self, one: Combatant) -> bool:
        return bool(one.pairs) or self.engaged < self._frontage

    def is_open(self, foe: int) -> bool:
        opponents = self._opponents.get(foe, 0)
        return opponents < MOST_ON_ONE and (opponents > 0 or self._enemies_engaged < self._frontage)

    def least_beset(self, rank: float) -> tuple[int, int] | None:
        """The count of opponents and the id of the open foe of that rank who has fewest."""
        heap = self._ranks[rank]
        while heap:
            count, foe = heap[0]
            if count == self._opponents[foe] and self.is_open(foe):
                return count, foe
            heappop(heap)
            if count != self._opponents[foe]:
                heappush(heap, (self._opponents[foe], foe))
        return None

    def take_on(self, one: Combatant, rank: float) -> list[int]:
        """The least beset of that rank; one with several attacks takes on as many normal men."""
        fight, heap = self._fight, self._ranks[rank]
        taken: list[int] = []
        aside = []
        wanted = 1
        while len(taken) < wanted and self.least_beset(rank):
            aside.append(heappop(heap))
            foe = fight.combatants[aside[-1][1]]
            fantastic = profile(foe.sheet, fight.tables).fantastic
            if not taken and not fantastic:
                wanted = min(MOST_ON_ONE, series(fight, one, foe).attacks)
            if not taken or not fantastic:
                taken.append(foe.id)
                self.beset(foe.id)
        for item in aside:
            heappush(heap, item)
        return taken

    def opponents(self, foe: int) -> int:
        return self._opponents.get(foe, 0)

    def beset(self, foe: int) -> None:
        self._enemies_engaged += not self.opponents(foe)
        self._opponents[foe] = self.opponents(foe) + 1
