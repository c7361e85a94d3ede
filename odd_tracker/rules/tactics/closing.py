"""Whom one closes on: the least beset of those it can reach."""

from collections import Counter
from functools import cached_property
from heapq import heappop, heappush, heapreplace

from odd_tracker.domain.combatant import Combatant, Hindrance, Move, Order
from odd_tracker.domain.enmity import are_comrades, camp
from odd_tracker.domain.record import Record, replace
from odd_tracker.rules.combat.capability import profile, series
from odd_tracker.rules.combat.ranks import has_a_long_weapon
from odd_tracker.rules.fight import Fight
from odd_tracker.rules.ground.protocol import Spot
from odd_tracker.rules.ground.room import A_RANK, MOST_ON_ONE, Room

# Those who find no room wait this far from the foe, and shooters stop this far outside melee range.
STAND_OFF = A_RANK
_CHARGE_ON_FOOT, _CHARGE_MOUNTED = 3, 6


def charge(fight: Fight, one: Combatant) -> float:
    """The inches that it may add to a move that ends in melee."""
    if not (fight.state.options.charge and one.move) or 0 < fight.round - 1 <= one.status.charged:
        return 0
    return _CHARGE_MOUNTED if one.sheet.has("mounted") else _CHARGE_ON_FOOT


def just_fought(fight: Fight, one: Combatant) -> bool:
    fought = one.status.fought
    return bool(one.pairs) or (fought > 0 and fought >= fight.round - 1)


class _Candidate(Record, frozen=True, order=True):
    """Sorts first the foe to close on: the one who held the doorway goes on holding it."""

    opponents: int
    fresh: bool
    who: int


class Closing:
    """Shares out the enemy among the movers of one camp, of whom `first` is any."""

    def __init__(self, fight: Fight, first: Combatant) -> None:
        self._fight, self._first = fight, first
        self._measured = fight.ground.measured
        self._melee_range = fight.state.options.melee_range
        self.enemies = fight.in_sight(first)
        self.approach = fight.ground.approach(self.enemies)
        self.room = Room(fight.state, camp(first))
        # By rank, a heap of its normal men and one of its fantastic combatants.
        self._heaps: dict[Spot, tuple[list[_Candidate], list[_Candidate]]] = {}

    def close(self, one: Combatant, stay: bool = False) -> Move | None:
        """With `stay`, only on a foe beside it."""
        approach = self.approach
        facing = approach.facing(one)
        if one.pairs or not facing:
            return None
        reachable = [rank for rank in facing if self._can_reach(one, rank, stay)]
        if self.room.admits(one):
            open_ranks = [
                (best.opponents, rank) for rank in reachable if (best := self._least_beset(rank))
            ]
            if open_ranks:
                rank = min(open_ranks, key=lambda found: found[0])[1]
                return self._engage(one, rank, self._take_on(one, rank))
        if stay or not self._measured:
            return None
        here, nearest = one.status.position, facing[0]
        foe = approach.rank(nearest)[0]
        if not reachable:
            end = approach.reach(one, nearest)
            return Move(one.id, "close", here, end, toward=foe.id) if end != here else None
        end = approach.reach(one, approach.short_of(one, nearest, STAND_OFF))
        waits = approach.gap(one, nearest) <= STAND_OFF or end == here
        return None if waits else Move(one.id, "wait", here, end, toward=foe.id)

    def close_on(self, one: Combatant, targets: tuple[int, ...]) -> Move | None:
        """Closes on the foes named. Where they are gone, screened or beset, on whom it can."""
        fight, approach, room = self._fight, self.approach, self.room
        named = [
            foe
            for who in targets
            if (foe := fight.combatants.get(who)) and foe.present and not are_comrades(one, foe)
        ]
        if any(one.pair_with(foe.id) for foe in named):
            return None
        near = [
            foe
            for foe in named
            if self._can_reach(one, approach.place(foe), stay=False)
            and not approach.is_screened(one, foe)
            and room.is_open(foe.id)
        ]
        if not near or not room.admits(one):
            return self.close(one)
        near.sort(key=lambda foe: (room.opponents(foe.id), approach.gap(one, approach.place(foe))))
        rank = approach.place(near[0])
        # Alone, it takes on all who were picked out. Otherwise it takes one for each attack.
        most = MOST_ON_ONE
        if self._sharing[one.status.order] > 1 or self._is_a_whole_troop(named, rank):
            most = min(most, series(fight, one, near[0]).attacks)
        taken: list[int] = []
        for foe in near:
            if len(taken) < most and approach.place(foe) == rank and room.is_open(foe.id):
                taken.append(foe.id)
                room.beset(foe.id)
        return self._engage(one, rank, taken)

    def hindrance(
        self, one: Combatant, targets: tuple[int, ...], move: Move | None
    ) -> Hindrance | None:
        """Why that move, or none, is all that comes of an order to close."""
        named = self._fight.on_field(targets)
        met = {*one.foes, *(move.foes if move else ())}
        if any(foe.id in met for foe in named) if named else met:
            return None
        if move and move.kind == "close" and not move.foes:
            return None  # it is on its way
        if named and all(self.approach.is_screened(one, foe) for foe in named):
            return "screened"
        if one.deeds.shots:
            return "has shot"
        if not (named or self.enemies):
            return None
        if not one.move and not met:
            return "held fast"
        full = not (move and move.foes) and not self.room.admits(one)
        if full or not named:
            return "no room"
        if any(self.room.is_open(foe.id) for foe in named):
            return "in melee" if met else "out of range"
        return "beset" if all(self.room.opponents(foe.id) for foe in named) else "no room"

    def may_step_up(self, one: Combatant) -> bool:
        """It stands next behind a front rank that has room."""
        if self._fight.state.options.frontage == "open" or not self._measured:
            return False
        near = [r for r in self.approach.facing(one) if self.approach.gap(one, r) <= A_RANK]
        return self.room.admits(one) and any(map(self._least_beset, near))

    @cached_property
    def _sharing(self) -> Counter[Order | None]:
        return Counter(one.status.order for one in self._fight.comrades(self._first))

    @cached_property
    def _troops(self) -> Counter[tuple[int, Spot]]:
        return Counter((foe.sheet.group, self.approach.place(foe)) for foe in self.enemies)

    def _is_a_whole_troop(self, named: list[Combatant], rank: Spot) -> bool:
        """As "the goblins" and "the nearest goblin" are, in that rank."""
        here = Counter(foe.sheet.group for foe in named if self.approach.place(foe) == rank)
        return any(
            count > 1 and count >= self._troops[group, rank] for group, count in here.items()
        )

    def _beside(self, one: Combatant, rank: Spot) -> bool:
        """Near enough to turn to without moving: in contact, or in the melee that it just left."""
        gap = self.approach.gap(one, rank)
        near = not gap or (gap <= self._melee_range and just_fought(self._fight, one))
        return self._measured and near

    def _can_reach(self, one: Combatant, rank: Spot, stay: bool) -> bool:
        if stay or one.deeds.shots:
            return self._beside(one, rank)
        reach = one.sheet.move + self._melee_range + charge(self._fight, one)
        return self.approach.gap(one, rank) <= reach

    def _engage(self, one: Combatant, rank: Spot, foes: list[int]) -> Move:
        fight, here, gap = self._fight, one.status.position, self.approach.gap(one, rank)
        self.room.enter(one)
        if self._beside(one, rank):
            move = Move(one.id, "turn", here, here, tuple(foes), foes[0])
        elif gap > one.sheet.move + self._melee_range:
            end = self.approach.reach(one, rank, charge(fight, one))
            return Move(one.id, "close", here, end, tuple(foes), foes[0], "charge")
        else:
            move = Move(one.id, "close", here, self.approach.reach(one, rank), tuple(foes), foes[0])
        in_ranks = fight.state.options.frontage != "open" and fight.round > 1
        # One who fought in front and only turns to the next foe does not step up.
        behind = not just_fought(fight, one) or has_a_long_weapon(fight, one)
        if in_ranks and 0 < gap <= A_RANK and behind and not one.pairs:
            return replace(move, manner="step up")
        return move

    def _candidates(self, rank: Spot) -> tuple[list[_Candidate], list[_Candidate]]:
        if rank not in self._heaps:
            fight = self._fight
            heaps = self._heaps[rank] = ([], [])
            for foe in self.approach.rank(rank):
                found = _Candidate(len(foe.pairs), not just_fought(fight, foe), foe.id)
                heappush(heaps[profile(foe.sheet, fight.tables).fantastic], found)
        return self._heaps[rank]

    def _top(self, heap: list[_Candidate]) -> _Candidate | None:
        while heap:
            best = heap[0]
            if best.opponents != (opponents := self.room.opponents(best.who)):
                heapreplace(heap, _Candidate(opponents, best.fresh, best.who))
            elif self.room.is_open(best.who):
                return best
            else:
                heappop(heap)
        return None

    def _least_beset(self, rank: Spot) -> _Candidate | None:
        men, fantastic = self._candidates(rank)
        man, other = self._top(men), self._top(fantastic)
        return min(man, other) if man and other else man or other

    def _take_on(self, one: Combatant, rank: Spot) -> list[int]:
        """The least beset of that rank; one with several attacks takes on as many normal men."""
        men = self._candidates(rank)[0]
        best, man = self._least_beset(rank), self._top(men)
        assert best
        wanted = series(self._fight, one, self._fight.combatants[man.who]).attacks if man else 0
        if wanted < 2 or not man or (man.opponents, man.fresh) > (best.opponents, best.fresh):
            self.room.beset(best.who)
            return [best.who]
        taken: list[_Candidate] = []
        while len(taken) < min(MOST_ON_ONE, wanted) and self._top(men):
            taken.append(heappop(men))
            self.room.beset(taken[-1].who)
        for found in taken:
            heappush(men, found)
        return [found.who for found in taken]
