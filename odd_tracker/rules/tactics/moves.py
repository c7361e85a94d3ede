"""Where each combatant goes in its side's move: by its orders, or else by standing orders."""

from collections import Counter
from functools import cached_property

from odd_tracker.domain.combatant import Combatant, Move, Order
from odd_tracker.domain.prompts import AskMoves
from odd_tracker.domain.sheet import OTHER, Arm
from odd_tracker.domain.state import Step, table_order
from odd_tracker.rules.combat.capability import series
from odd_tracker.rules.combat.missiles import FAIR_CHANCE, Marks, chance_at, launcher, likeness
from odd_tracker.rules.fight import Fight, distance, ids
from odd_tracker.rules.ground.line import MOST_ON_ONE, Line, away_from, just_fought

# Those who find no room wait this far from the foe, and shooters stop this far outside melee range.
STAND_OFF = 1


def ask_moves(fight: Fight, _who: int = 0) -> AskMoves | None:
    side = fight.state.progress.moving
    free = [
        one
        for one in fight.combatants.values()
        if one.status.side == side
        and (not one.pairs or one.status.order)
        and fight.acts(one)
        and not (one.deeds.late or one.deeds.moved)
    ]
    if not free:
        return None
    planner = _Planner(fight)
    free.sort(key=planner.precedence)
    moves = {one.id: move for one in free if (move := planner.move(one))}
    free.sort(key=table_order)
    idle = [
        one
        for one in free
        if not (one.id in moves or one.pairs or one.deeds.shots)
        and (fight.belongs_to_player(one) or not fight.measured)
    ]
    if not moves and not idle:
        return None
    return AskMoves(side, tuple([moves[one.id] for one in free if one.id in moves]), ids(idle))


class _Planner:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.side = fight.state.progress.moving
        self.line = Line(fight, self.side)
        self.melee_range = fight.state.options.melee_range
        self.friend_in_melee = self.line.engaged > 0
        self._shooting_places: dict[object, float | None] = {}

    @cached_property
    def marks(self) -> Marks:
        return Marks(self.fight, Step.MISSILES)

    @cached_property
    def friend_fights(self) -> bool:
        friends = self.fight.standing(self.side)
        return any(one.pairs or one.sheet.character_class != "magic-user" for one in friends)

    @cached_property
    def players_hold(self) -> bool:
        """Hirelings do not charge ahead of player characters who are all standing their ground."""
        fight = self.fight
        if not fight.attended:
            return False
        players = [one for one in fight.standing(self.side) if fight.belongs_to_player(one)]
        return bool(players) and not any(
            just_fought(fight, one) or (one.status.order and one.status.order.kind == "close")
            for one in players
        )

    def precedence(self, one: Combatant) -> tuple[bool, float, bool, int, int]:
        """Room in the melee goes to those with a named foe, the nearest, and the strongest."""
        order, place = one.status.order, self.line.place(one)
        facing = self.line.facing(place)
        gap = abs(facing[0] - place) if facing else 0
        named, fresh = bool(order and order.targets), not just_fought(self.fight, one)
        return (not named, gap, fresh, -one.sheet.hit_dice.dice, one.id)

    def move(self, one: Combatant) -> Move | None:
        order = one.status.order
        if order:
            move = self._ordered(one, order)
        else:
            move = self._unbidden(one) if self.fight.measured and self.line.enemies else None
        # A pass-through shot gave up its move, but not the foe beside it.
        return None if move and one.deeds.shots and move.kind != "turn" else move

    def _ordered(self, one: Combatant, order: Order) -> Move | None:
        here = one.status.position
        if order.kind == "hold" or order.kind == "shoot":
            return None
        if order.kind == "close":
            return self._close_on(one, order.targets) if order.targets else self._close(one)
        if not self.fight.measured:
            return Move(one.id, order.kind, here, here)
        to = order.to
        if to is None and (facing := self.line.facing(here)):
            foe = self.line.leader(facing[0])
            away = away_from(one, foe)
            if order.kind == "withdraw" or distance(one, foe) <= self.melee_range + STAND_OFF:
                to = here + away * one.sheet.move
            else:
                to = facing[0] + away * (self.melee_range + STAND_OFF)
        end = here if to is None else self.line.reach(one, to)
        return Move(one.id, order.kind, here, end) if end != here else None

    def _unbidden(self, one: Combatant) -> Move | None:
        fight, here = self.fight, one.status.position
        stays = fight.belongs_to_player(one) or (self.players_hold and not self.friend_in_melee)
        if arm := launcher(fight, one):
            if self.friend_in_melee:
                return None
            splits = one.sheet.has("split-move")
            target = fight.combatants.get(self.marks.best(one, arm))
            if target and (stays or not (splits or self._wants_closer(one, target, arm))):
                return None
            to = None if stays else self._shooting_place(one, arm)
            if to is not None and (end := self.line.reach(one, to)) != here:
                return Move(one.id, "split-move" if splits else "move", here, end)
            if target:
                return None
        if one.sheet.character_class == "magic-user" and self.friend_fights:
            return None
        return self._close(one, stay=stays)

    def _wants_closer(self, one: Combatant, target: Combatant, arm: Arm) -> bool:
        chance = self.marks.chance(one, target, arm)
        return chance < FAIR_CHANCE and chance < chance_at(self.fight, one, target, arm, 0)

    def _shooting_place(self, one: Combatant, arm: Arm) -> float | None:
        key = (likeness(one, arm), one.sheet.move)
        if key not in self._shooting_places:
            found = self._out_of_reach(one, arm)
            self._shooting_places[key] = self._at_close_range(one, arm) if found is None else found
        return self._shooting_places[key]

    def _out_of_reach(self, one: Combatant, arm: Arm) -> float | None:
        """A horse archer keeps beyond a charge, as long as it has a fair shot from there."""
        if not (one.sheet.has("mounted") and one.sheet.has("split-move")):
            return None
        rank = self.line.facing(one.status.position)[0]
        front = [foe for foe in self.line.enemies if foe.status.position == rank]
        charge = max(foe.sheet.move for foe in front)
        gap = charge + self.melee_range + STAND_OFF
        fair = any(chance_at(self.fight, one, foe, arm, gap) >= FAIR_CHANCE for foe in front)
        return rank + away_from(one, front[0]) * gap if fair and charge < one.sheet.move else None

    def _at_close_range(self, one: Combatant, arm: Arm) -> float | None:
        """Of the nearest foe that it could hit, and outside everyone's melee range."""
        here = one.status.position
        foes = [foe for foe in self.line.enemies if chance_at(self.fight, one, foe, arm, 0)]
        if not foes:
            return None
        foe = min(foes, key=lambda foe: distance(one, foe))
        screen = abs(self.line.facing(here)[0] - here)
        close = self.fight.tables.missiles[arm.name].ranges[0]
        gain = min(distance(one, foe) - close, screen - self.melee_range - STAND_OFF)
        return here - away_from(one, foe) * gain if gain > 0 else None

    def _beside(self, one: Combatant, gap: float) -> bool:
        """Near enough to turn to without moving: in contact, or in the melee that it just left."""
        near = not gap or (gap <= self.melee_range and just_fought(self.fight, one))
        return self.fight.measured and near

    def _can_reach(self, one: Combatant, rank: float, stay: bool) -> bool:
        gap = round(abs(rank - self.line.place(one)), 4)
        if stay or one.deeds.shots:
            return self._beside(one, gap)
        return gap <= one.sheet.move + self.melee_range

    def _close(self, one: Combatant, stay: bool = False) -> Move | None:
        line = self.line
        facing = line.facing(line.place(one))
        if one.pairs or not facing:
            return None
        reachable = [rank for rank in facing if self._can_reach(one, rank, stay)]
        if line.has_room(one):
            open_ranks = [
                (best.opponents, rank) for rank in reachable if (best := line.least_beset(rank))
            ]
            if open_ranks:
                rank = min(open_ranks, key=lambda found: found[0])[1]
                return self._engage(one, rank, line.take_on(one, rank))
        if stay or not self.fight.measured:
            return None
        here, foe = one.status.position, line.leader(facing[0])
        if not reachable:
            end = line.reach(one, facing[0])
            return Move(one.id, "close", here, end, toward=foe.id) if end != here else None
        end = line.reach(one, facing[0] + away_from(one, foe) * STAND_OFF)
        waits = distance(one, foe) <= STAND_OFF or end == here
        return None if waits else Move(one.id, "wait", here, end, toward=foe.id)

    def _close_on(self, one: Combatant, targets: tuple[int, ...]) -> Move | None:
        """Closes on the foes named. Where they are gone, screened or beset, on whom it can."""
        fight, line = self.fight, self.line
        named = [
            foe
            for who in targets
            if (foe := fight.combatants.get(who)) and foe.present and foe.side == OTHER[self.side]
        ]
        if any(one.pair_with(foe.id) for foe in named):
            return None
        here = line.place(one)
        facing = line.facing(here)
        near = [
            foe
            for foe in named
            if self._can_reach(one, place := line.place(foe), stay=False)
            and not any(min(here, place) < rank < max(here, place) for rank in facing)
            and (place == here or here not in facing)
            and line.is_open(foe.id)
        ]
        if not near or not line.has_room(one):
            return self._close(one)
        near.sort(key=lambda foe: (line.opponents(foe.id), abs(line.place(foe) - here)))
        rank = line.place(near[0])
        # Alone, it takes on all who were named; one of many with the same order takes its share.
        alone = self._sharing[one.status.order] == 1
        most = MOST_ON_ONE if alone else min(MOST_ON_ONE, series(fight, one, near[0]).attacks)
        taken: list[int] = []
        for foe in near:
            if len(taken) < most and line.place(foe) == rank and line.is_open(foe.id):
                taken.append(foe.id)
                line.beset(foe.id)
        return self._engage(one, rank, taken)

    @cached_property
    def _sharing(self) -> Counter[Order | None]:
        return Counter(one.status.order for one in self.fight.standing(self.side))

    def _engage(self, one: Combatant, rank: float, foes: list[int]) -> Move:
        self.line.engaged += not one.pairs
        here = one.status.position
        if self._beside(one, round(abs(rank - here), 4)):
            return Move(one.id, "turn", here, here, tuple(foes), foes[0])
        end = self.line.reach(one, rank) if self.fight.measured else here
        return Move(one.id, "close", here, end, tuple(foes), foes[0])
