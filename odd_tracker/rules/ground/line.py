"""The line that everyone stands on: who screens whom, and where there is room to fight."""

from bisect import bisect_left, bisect_right
from heapq import heappop, heappush, heapreplace

from odd_tracker.domain.combatant import Combatant
from odd_tracker.domain.record import Record
from odd_tracker.domain.sheet import OTHER, Side
from odd_tracker.rules.combat.capability import profile, series
from odd_tracker.rules.fight import Fight

MOST_ON_ONE = 6
REARWARD: dict[Side, int] = {"party": -1, "foes": 1}


def away_from(one: Combatant, other: Combatant) -> int:
    gap = one.status.position - other.status.position
    return REARWARD[one.side] if not gap else 1 if gap > 0 else -1


def just_fought(fight: Fight, one: Combatant) -> bool:
    return bool(one.pairs) or one.status.fought >= max(1, fight.round - 1)


class _Mark(Record, frozen=True, order=True):
    """Sorts first the foe to close on: the one who held the doorway goes on holding it."""

    opponents: int
    fresh: bool
    who: int


class Line:
    """The enemy's ranks as one side moves. Each melee that is planned takes up room."""

    def __init__(self, fight: Fight, side: Side) -> None:
        self._fight = fight
        self._measured = fight.measured
        self._side = side
        self.enemies = fight.in_sight(OTHER[side])
        # The hidden and the helpless take up room too.
        engaged = [one for one in fight.combatants.values() if one.pairs]
        self._opponents = {one.id: len(one.pairs) for one in engaged if one.status.side != side}
        self._enemies_engaged = len(self._opponents)
        self.engaged = len(engaged) - self._enemies_engaged
        # By place, a heap of its normal men and one of its fantastic combatants.
        self._ranks: dict[float, tuple[list[_Mark], list[_Mark]]] = {}
        self._leaders: dict[float, int] = {}
        for foe in self.enemies:
            if (place := self.place(foe)) not in self._ranks:
                self._ranks[place], self._leaders[place] = ([], []), foe.id
            mark = _Mark(len(foe.pairs), not just_fought(fight, foe), foe.id)
            heappush(self._ranks[place][profile(foe.sheet, fight.tables).fantastic], mark)
        self._places = sorted(self._ranks)
        frontage = fight.state.options.frontage
        self._frontage = len(fight.combatants) if frontage == "open" else frontage

    def place(self, one: Combatant) -> float:
        """Where no distances are kept, everyone can reach everyone."""
        return one.status.position if self._measured else 0

    def facing(self, place: float) -> list[float]:
        """The nearest rank each way, nearest first. These screen the rest."""
        if place in self._ranks:
            return [place]
        index = bisect_left(self._places, place)
        found = self._places[max(0, index - 1) : index + 1]
        return sorted(found, key=lambda rank: abs(rank - place)) if len(found) > 1 else found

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

    def _top(self, heap: list[_Mark]) -> _Mark | None:
        while heap:
            mark = heap[0]
            if mark.opponents != (opponents := self._opponents.get(mark.who, 0)):
                heapreplace(heap, _Mark(opponents, mark.fresh, mark.who))
            elif self.is_open(mark.who):
                return mark
            else:
                heappop(heap)
        return None

    def least_beset(self, rank: float) -> _Mark | None:
        """The open foe of that rank who has the fewest opponents."""
        men, fantastic = self._ranks[rank]
        man, other = self._top(men), self._top(fantastic)
        return min(man, other) if man and other else man or other

    def take_on(self, one: Combatant, rank: float) -> list[int]:
        """The least beset of that rank; one with several attacks takes on as many normal men."""
        men = self._ranks[rank][0]
        best, man = self.least_beset(rank), self._top(men)
        assert best
        wanted = series(self._fight, one, self._fight.combatants[man.who]).attacks if man else 0
        if wanted < 2 or not man or (man.opponents, man.fresh) > (best.opponents, best.fresh):
            self.beset(best.who)
            return [best.who]
        taken: list[_Mark] = []
        while len(taken) < min(MOST_ON_ONE, wanted) and self._top(men):
            taken.append(heappop(men))
            self.beset(taken[-1].who)
        for mark in taken:
            heappush(men, mark)
        return [mark.who for mark in taken]

    def opponents(self, foe: int) -> int:
        return self._opponents.get(foe, 0)

    def beset(self, foe: int) -> None:
        self._enemies_engaged += not self.opponents(foe)
        self._opponents[foe] = self.opponents(foe) + 1
